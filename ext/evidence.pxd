from .tables cimport Model
from .units cimport Block


cdef void weigh_gaps(const Model* model, Block* block) noexcept nogil
cdef void judge_gaps(Block* block, bint weighed, int threshold) noexcept nogil
