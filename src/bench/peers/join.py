"""Polars' side of the benchmark: the streaming engine, any row order, and text columns unless the job needs types."""
import sys

import polars as pl

TEXT = dict(infer_schema=False, has_header=False, quote_char=None)


def scan_lines(path):
    return pl.scan_csv(path, separator="\x01", new_columns=["line"], **TEXT)


def slice_line(start, length):
    return pl.col("line").str.slice(start - 1, length)


def scan_isd_history(hyphen):
    return pl.scan_csv("stations", infer_schema=False).select(
        id=pl.col("USAF") + hyphen + pl.col("WBAN"), name="STATION NAME"
    )


def scan_classic():
    return (
        pl.scan_csv("weather", separator="\t", new_columns=["id"], **TEXT),
        pl.scan_csv("stations", separator="\t", new_columns=["id", "name"], **TEXT),
    )


def scan_ghcn():
    stations = scan_lines("stations").select(id=slice_line(1, 11), name=slice_line(42, 30).str.strip_chars())
    return pl.scan_csv("weather", new_columns=["id"], **TEXT), stations


def scan_isd():
    temperature = slice_line(88, 5).cast(pl.Int32)
    weather = scan_lines("weather/*.gz").select(
        id=slice_line(5, 6) + "-" + slice_line(11, 5),
        time=slice_line(16, 12),
        temperature=pl.when(temperature != 9999).then(temperature),
        quality=slice_line(93, 1),
    )
    return weather, scan_isd_history("-")


def scan_hourly():
    return pl.scan_csv("weather", infer_schema=False).rename({"STATION": "id"}), scan_isd_history("")


def scan_typed_classic():
    weather = pl.scan_csv(
        "weather",
        separator="\t",
        has_header=False,
        quote_char=None,
        schema={"id": pl.String, "time": pl.String, "temperature": pl.Int32},
    )
    return weather.with_columns(pl.col("temperature").replace(9999, None)), scan_classic()[1]


def join_stations(weather, stations):
    joined = weather.join(stations, on="id", how="left", maintain_order="none")
    return joined.select("id", "name", pl.exclude("id", "name"))


def join_parsed_rows():
    return join_stations(*scan_typed_classic()).with_columns(
        pl.col("time").str.to_datetime("%Y%m%d%H%M"), (pl.col("temperature") / 10).round(1)
    )


def write_tsv(rows, maintain_order=False):
    rows.sink_csv(
        "out/rows",
        separator="\t",
        include_header=False,
        quote_style="never",
        maintain_order=maintain_order,
        engine="streaming",
    )


def write_filtered_rows():
    weather, stations = scan_typed_classic()
    write_tsv(join_stations(weather.filter(pl.col("temperature") >= 393), stations))


def write_monthly_means():
    weather, stations = scan_isd()
    day = pl.col("day")
    means = (
        weather.filter(~pl.col("quality").is_in(["2", "3", "6", "7"]))
        .group_by("id", day=pl.col("time").str.slice(0, 8))
        .agg(pl.col("temperature").mean() / 10)
        .group_by("id", month=day.str.slice(0, 4) + "-" + day.str.slice(4, 2))
        .agg(temperature_mean=pl.col("temperature").mean())
    )
    join_stations(means, stations).sort("id", "month").sink_csv("out.csv", engine="streaming")


def write_period_rows(as_of):
    """The as-of join and the equi-join with a range filter need about the same CPU time, so both are measured."""
    weather = pl.scan_csv(
        "weather",
        separator="\t",
        has_header=False,
        quote_char=None,
        schema={"id": pl.String, "time": pl.Int64, "temperature": pl.String},
    )
    periods = pl.scan_csv("stations", infer_schema=False).with_columns(
        begin=(pl.col("begin").str.replace_all("-", "") + "0000").cast(pl.Int64),
        end=(pl.col("end").fill_null("9999-12-31").str.replace_all("-", "") + "2359").cast(pl.Int64),
    )
    if as_of:
        joined = weather.join_asof(periods.sort("begin"), left_on="time", right_on="begin", by="id", check_sortedness=False)
    else:
        joined = weather.join(periods, on="id", maintain_order="none").filter(pl.col("time").is_between("begin", "end"))
    write_tsv(joined.select("id", "name", "time", "temperature"))


JOBS = {
    "periods": lambda: write_period_rows(as_of=False),
    "periods-as-of": lambda: write_period_rows(as_of=True),
    "classic": lambda: write_tsv(join_stations(*scan_classic())),
    "sort": lambda: write_tsv(join_stations(*scan_classic()).sort("id"), maintain_order=True),
    "ghcn": lambda: write_tsv(join_stations(*scan_ghcn())),
    "isd": lambda: write_tsv(join_stations(*scan_isd())),
    "hourly": lambda: write_tsv(join_stations(*scan_hourly())),
    "parquet": lambda: join_parsed_rows().sink_parquet(
        "out/rows.parquet", compression="snappy", maintain_order=False, engine="streaming"
    ),
    "analysis": lambda: join_parsed_rows().sink_csv(
        "out.csv", datetime_format="%Y-%m-%dT%H:%M:%S", maintain_order=False, engine="streaming"
    ),
    "filter": write_filtered_rows,
    "means": write_monthly_means,
}
JOBS[sys.argv[1]]()
