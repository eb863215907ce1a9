from libc.stdint cimport uint32_t

from .decoder cimport Engine
from .units cimport Block


cdef uint32_t slot_of_word(const Engine* engine, word, Block* block) except? 0
