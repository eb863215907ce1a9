"""Time `segmenter.spark.cut` beside a pandas UDF over rjieba, on two local cores."""

import os
import sys
import tempfile
from collections.abc import Callable

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import rjieba
from common import race
from pyspark.sql import Column, DataFrame, SparkSession, functions
from pyspark.sql.pandas.functions import pandas_udf

from segmenter.spark import cut

CORES = 2
CHARACTERS = 50_000_000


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


def count_words(frame: DataFrame, words: Callable[[str], Column]) -> None:
    frame.select(functions.sum(functions.size(words("text")))).collect()


def race_on_spark(lines: list[str]) -> tuple[float, float, float]:
    # Nested, so that it is pickled whole: the workers cannot import this file.
    def rjieba_batch(texts: pd.Series) -> pd.Series:
        return texts.map(rjieba.cut)

    copies = CORES * max(1, round(CHARACTERS / sum(map(len, lines)) / CORES))
    with tempfile.TemporaryDirectory() as folder, start_spark() as spark:
        table = pa.table({"text": lines})
        for copy in range(copies):
            pq.write_table(table, f"{folder}/{copy}.parquet")
        frame = spark.read.parquet(folder)
        theirs = pandas_udf(rjieba_batch, "array<string>")  # type: ignore[call-overload]
        return race(lambda: count_words(frame, cut), lambda: count_words(frame, theirs))
