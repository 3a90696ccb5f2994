"""Runs a day's report once Glue says that the day is committed. It needs no access to S3.

Glue does not show an Iceberg table's properties, so use wait_for_success.py for such a table.
"""

import json
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

import boto3
import pendulum
from airflow.sdk import DAG, PokeReturnValue, task
from airflow.timetables.interval import CronDataIntervalTimetable

# The table's spec.table.partitioning.timeZone.
ZONE = "UTC"
DATABASE = "analytics"
TABLE = "actions"


@task
def pick_day(**context: Any) -> str:
    """Returns the last day in ZONE that was over when the run was due.

    `{{ ds }}` will not do: it is a date in UTC, and so a day early in zones east of UTC.
    """
    run = context["dag_run"]
    # A manual run without a logical date has no data interval.
    due: datetime = run.data_interval_end or run.run_after
    return (due.astimezone(ZoneInfo(ZONE)).date() - timedelta(days=1)).isoformat()


@task.sensor(mode="reschedule", poke_interval=60, timeout=timedelta(hours=6))
def wait_for_property(day: str) -> PokeReturnValue:
    """Passes the day's revision on, or None for an old day that only `ranges` still has."""
    table = boto3.client("glue").get_table(DatabaseName=DATABASE, Name=TABLE)["Table"]
    committed = json.loads(table.get("Parameters", {}).get("hivespeedy.committed", "{}"))
    # Not `period >= day`: a newer day can be committed while this one is Held.
    revision: int | None = committed.get("periods", {}).get(day)
    in_range = any(first <= day <= last for first, last in committed.get("ranges", {}).items())
    return PokeReturnValue(is_done=revision is not None or in_range, xcom_value=revision)


@task
def report(day: str) -> None:
    """Put your own work here."""
    print(f"Reporting on {day}")


with DAG(
    "actions_report_after_property",
    # Each run starts when its day ends. A plain cron string has no data interval in Airflow 3.
    schedule=CronDataIntervalTimetable("@daily", timezone=ZONE),
    start_date=pendulum.datetime(2021, 5, 29, tz=ZONE),
    catchup=False,
):
    day_of_run = pick_day()
    wait_for_property(day_of_run) >> report(day_of_run)
