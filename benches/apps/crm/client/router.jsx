// @ts-check
import { useSyncExternalStore } from "react";

/** @param {() => void} listener */
function subscribe(listener) {
  addEventListener("popstate", listener);
  return () => removeEventListener("popstate", listener);
}

export const usePath = () => useSyncExternalStore(subscribe, () => location.pathname);

/** @param {string} path */
export function navigate(path) {
  history.pushState(null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @param {{ to: string, children: import("react").ReactNode }} props */
export function Link({ to, children }) {
  /** @param {import("react").MouseEvent} event */
  function follow(event) {
    event.preventDefault();
    navigate(to);
  }
  return (
    <a href={to} onClick={follow}>
      {children}
    </a>
  );
}
