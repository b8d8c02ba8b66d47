"""Polars' side of the export benchmark: export.py RESULT FILE [--analysis], for a result of classic rows."""
import sys

import polars as pl

result, file = sys.argv[1:3]
rows = pl.scan_csv(
    f"{result}/part-*",
    separator="\t",
    has_header=False,
    quote_char=None,
    schema=dict.fromkeys(["id", "name", "time", "temperature"], pl.String),
)
if "--analysis" in sys.argv:
    tenths = pl.col("temperature").cast(pl.Int32)
    rows = rows.with_columns(
        pl.col("time").str.to_datetime("%Y%m%d%H%M"), pl.when(tenths != 9999).then((tenths / 10).round(1))
    )
if file.endswith(".parquet"):
    rows.sink_parquet(file)
elif file.endswith(".xlsx"):
    rows.collect().write_excel(file)
else:
    rows.sink_csv(file, datetime_format="%Y-%m-%dT%H:%M:%S")
