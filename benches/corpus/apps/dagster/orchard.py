"""The assets, jobs and schedules that Dagster shows. Run as a script, it records a run of each job."""

import dagster as dg


@dg.asset(group_name="harvest")
def apples() -> int:
    return 120


@dg.asset(group_name="harvest")
def pears() -> int:
    return 45


@dg.asset(group_name="kitchen")
def juice(apples: int, pears: int) -> int:
    return (apples + pears) // 3


@dg.asset(group_name="kitchen")
def jam(pears: int) -> int:
    return pears // 5


jobs = [dg.define_asset_job("pick_fruit", "group:harvest"), dg.define_asset_job("fill_jars", "group:kitchen")]
defs = dg.Definitions(
    assets=[apples, pears, juice, jam],
    jobs=jobs,
    schedules=[dg.ScheduleDefinition(job=job, cron_schedule="0 6 * * *") for job in jobs],
)

if __name__ == "__main__":
    for job in jobs:
        defs.resolve_job_def(job.name).execute_in_process(instance=dg.DagsterInstance.get())
