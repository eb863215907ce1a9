"""Time `segmenter.spark.cut` beside a pandas UDF over rjieba, on two local cores.

Usage: python benchmarks/spark.py TEXT
"""

import argparse
import lzma
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import rjieba
from pyspark.sql import Column, DataFrame, SparkSession, functions
from pyspark.sql.pandas.functions import pandas_udf

from segmenter.spark import cut

CORES = 2


def read_rows(source: Path) -> list[str]:
    files = [source] if source.is_file() else sorted(source.rglob("*.txt*"))
    rows: list[str] = []
    for file in files:
        if file.name != "SOURCE.txt":
            data = file.read_bytes()
            text = (lzma.decompress(data) if file.suffix == ".xz" else data).decode("utf-8-sig")
            rows += filter(None, text.splitlines())
    return rows


def start_spark() -> SparkSession:
    os.environ |= {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    spark = (
        SparkSession.builder.master(f"local[{CORES}]")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.memory", "4g")
        .config("spark.ui.enabled", "false")
        .config("spark.ui.showConsoleProgress", "false")
        .getOrCreate()
    )
    spark.sparkContext.setLogLevel("ERROR")
    return spark


def rjieba_batch(texts: pd.Series) -> pd.Series:
    return texts.map(rjieba.cut)


def time_query(frame: DataFrame, words: Callable[[str], Column]) -> float:
    start = time.perf_counter()
    frame.select(functions.sum(functions.size(words("text")))).collect()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="a .txt or .txt.xz file, or a folder of them")
    parser.add_argument("--characters", type=int, default=50_000_000, help="repeat up to this")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    rows = read_rows(options.text)
    if not rows:
        parser.error(f"{options.text} holds no text")
    size = sum(map(len, rows))
    copies = CORES * max(1, round(options.characters / size / CORES))

    with tempfile.TemporaryDirectory() as folder, start_spark() as spark:
        table = pa.table({"text": rows})
        for copy in range(copies):
            pq.write_table(table, f"{folder}/{copy}.parquet")
        frame = spark.read.parquet(folder)
        theirs = pandas_udf(rjieba_batch, "array<string>")  # type: ignore[call-overload]
        contenders: dict[str, Callable[[str], Column]] = {"segmenter": cut, "rjieba": theirs}
        # Turn about, so that both meet the same machine. The first round warms up.
        rounds = [
            [time_query(frame, words) for words in contenders.values()]
            for _ in range(1 + options.runs)
        ][1:]

    print(f"{copies * len(rows):,} rows, {copies * size:,} characters")
    for name, seconds in zip(contenders, zip(*rounds, strict=True), strict=True):
        print(f"{name}: {copies * size / statistics.median(seconds) / 1e6:.1f} M characters/s")
    ratios = [second / first for first, second in rounds]
    print(f"ratio: {statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})")


if __name__ == "__main__":
    main()
