// @ts-check
import { useEffect, useState } from "react";

/** @type {(method: string, path: string, body?: object) => Promise<any>} */
export async function call(method, path, body) {
  const response = await fetch(`/api/${path}`, {
    method,
    headers: { authorization: `Bearer ${localStorage.token}`, ...(body && { "content-type": "application/json" }) },
    body: JSON.stringify(body),
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

/**
 * What the API has at `path`. The last answer stays while the next one loads.
 * @type {(path: string) => { data: any, loading: boolean, reload: () => void }}
 */
export function useResource(path) {
  const [version, setVersion] = useState(0);
  const [loaded, setLoaded] = useState({ path: "", version, data: undefined });
  useEffect(() => {
    let wanted = true;
    call("GET", path).then((data) => wanted && setLoaded({ path, version, data }));
    return () => void (wanted = false);
  }, [path, version]);
  return {
    data: loaded.data,
    loading: loaded.path !== path || loaded.version !== version,
    reload: () => setVersion((last) => last + 1),
  };
}

/**
 * A collection that the server searches, filters, sorts and pages, with the props of its table.
 * @param {string} collection
 */
export function useCollection(collection) {
  const [query, setQuery] = useState(/** @type {Record<string, unknown>} */ ({ page: 1, size: 20 }));
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  const { data, loading, reload } = useResource(`${collection}?${new URLSearchParams(given)}`);
  /** @param {Record<string, unknown>} change */
  const refine = (change) => setQuery((last) => ({ ...last, page: 1, ...change }));
  /** @type {import("antd").TableProps<any>} */
  const table = {
    rowKey: "id",
    size: "small",
    dataSource: data?.rows,
    loading,
    pagination: {
      current: Number(query.page),
      pageSize: Number(query.size),
      total: data?.total,
      showSizeChanger: true,
      showTotal: (total, [first, last]) => `Showing ${first} to ${last} of ${total}`,
    },
    onChange({ current, pageSize }, filters, sorters) {
      const [{ field, order }] = [sorters].flat();
      refine({ ...filters, page: current, size: pageSize, sort: order && field, order });
    },
  };
  return { table, refine, reload };
}
