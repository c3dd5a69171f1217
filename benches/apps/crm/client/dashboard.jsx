// @ts-check
import { Card, Col, Progress, Row, Statistic } from "antd";
import { STAGES } from "../records.mjs";
import { useResource } from "./api.js";

export function Dashboard() {
  /** @type {import("../records.mjs").Deal[]} */
  const deals = useResource("deals?size=1000").data?.rows ?? [];
  return (
    <Row gutter={[16, 16]}>
      {STAGES.map((stage) => {
        const own = deals.filter((deal) => deal.stage === stage);
        return (
          <Col key={stage} span={8}>
            <Card loading={!deals.length}>
              <Statistic title={stage} prefix="€" value={own.reduce((sum, { amount }) => sum + amount, 0)} />
              <Progress percent={Math.round((100 * own.length) / (deals.length || 1))} />
            </Card>
          </Col>
        );
      })}
    </Row>
  );
}
