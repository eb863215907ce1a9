"""The loops of training that numpy cannot do: reading units, and AdaGrad for the evidence."""

from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport expf, sqrtf
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from .characters cimport FULL_STOP, LINE_BREAK, SPACE
from .memory cimport prefetch
from .tables cimport mix, pattern_of
from .text cimport Text, view_text
from .units cimport FIRST_UNIT, MOST_UNITS, TYPE_MASK, Alphabet, scan_block
from .workspace cimport Workspace, borrow, give_back

import numpy as np

cdef enum:
    LANES = 4
    SOURCES = 5  # rows for each unit: symbol, pattern, bigram, trigram, far symbol
    FAR = SOURCES - 1
    WEIGHTS = LANES * FAR + 2  # that bear on one gap


def scan_units(Alphabet alphabet not None, string):
    cdef Text text
    view_text(string, &text)
    # A full stop takes three units.
    cdef uint16_t[::1] symbols = np.empty(3 * text.length + 1, np.uint16)
    cdef int64_t[::1] offsets = np.empty(3 * text.length + 1, np.int64)
    cdef Py_ssize_t i, start = 0, count = 0, size
    cdef Workspace* work = borrow()
    with nogil:
        while start < text.length:
            scan_block(&alphabet.table, &text, start, MOST_UNITS // 2,
                       1 << FULL_STOP | 1 << SPACE | 1 << LINE_BREAK, &work.block)
            size = work.block.count - 2 * FIRST_UNIT
            memcpy(&symbols[count], &work.block.symbols[FIRST_UNIT], 2 * size)
            for i in range(size):
                offsets[count + i] = work.block.offsets[FIRST_UNIT + i]
            count += size
            start = work.block.offsets[work.block.count]
    give_back(work)
    offsets[count] = text.length
    return np.array(symbols[:count]), np.array(offsets[:count + 1])


def patterns(const uint16_t[::1] symbols, Alphabet alphabet not None):
    cdef int32_t[::1] found = np.zeros(symbols.shape[0], np.int32)
    cdef uint32_t types = 0
    cdef Py_ssize_t i
    for i in range(symbols.shape[0]):
        if symbols[i] >= alphabet.table.count:
            raise ValueError("a symbol is not in the alphabet")
        types = types << 4 | alphabet.table.traits[symbols[i]] & TYPE_MASK
        if i >= 2:
            found[i] = pattern_of(types, symbols[i - 2], symbols[i - 1], symbols[i])
    return np.asarray(found)


cdef inline void locate(
    const int32_t* rows, Py_ssize_t gap, float* table, float** weights
) noexcept nogil:
    """Point at the weights that bear on a gap. A row is four weights and their AdaGrad sums."""
    cdef Py_ssize_t lane, source
    for lane in range(LANES):
        for source in range(FAR):
            weights[lane * FAR + source] = (
                table + 2 * LANES * <Py_ssize_t>rows[(gap + 2 - lane) * SOURCES + source] + lane
            )
    for lane in range(2):
        weights[LANES * FAR + lane] = (
            table + 2 * LANES * <Py_ssize_t>rows[(gap - 2 - lane) * SOURCES + FAR] + lane
        )


cdef int check(const int32_t[:, ::1] rows, const float[:, ::1] table) except -1:
    if rows.shape[1] != SOURCES or table.shape[1] != 2 * LANES or rows.shape[0] < 1:
        raise ValueError("the arrays have the wrong shape")
    if not 0 <= np.min(rows) <= np.max(rows) < table.shape[0]:
        raise ValueError("a row lies outside the table")
    return 0


def descend(
    const int32_t[:, ::1] rows, const int8_t[::1] labels, float[:, ::1] table,
    const int64_t[::1] starts, Py_ssize_t run, float rate, const float[::1] dropout,
    uint64_t seed,
):
    check(rows, table)
    if labels.shape[0] != rows.shape[0] or dropout.shape[0] != SOURCES:
        raise ValueError("the arrays have the wrong shape")
    cdef float* weights[WEIGHTS]
    cdef float[WEIGHTS] present
    cdef uint8_t[WEIGHTS] bars
    cdef uint64_t[3] noise
    cdef Py_ssize_t i, k, gap, first, stop
    cdef float odds, slope, step
    for k in range(WEIGHTS):
        bars[k] = <uint8_t>(dropout[k % FAR if k < LANES * FAR else FAR] * 255)
    for i in range(starts.shape[0]):
        first, stop = max(starts[i], 3), min(starts[i] + run, rows.shape[0] - 2)
        for gap in range(first, stop):
            for k in range(FAR):
                prefetch(&table[rows[gap, k], 0])
        for gap in range(first, stop):
            if labels[gap] < 0:
                continue
            locate(&rows[0, 0], gap, &table[0, 0], weights)
            for k in range(3):
                seed += 1
                noise[k] = mix(mix(seed) >> 7)
            odds = 0
            for k in range(WEIGHTS):
                present[k] = (<uint8_t*>noise)[k] >= bars[k]
                odds += weights[k][0] * present[k]
            slope = labels[gap] - 1 / (1 + expf(-odds))
            if -1e-3 < slope < 1e-3:
                continue
            for k in range(WEIGHTS):
                step = slope * present[k]
                weights[k][LANES] += step * step
                weights[k][0] += rate * step / sqrtf(weights[k][LANES])
        if not i & 1023:
            PyErr_CheckSignals()
