/* Making and freeing named tuples without the general paths, which cost more than cutting. */
#include <Python.h>

/* The collector does not track it: a string and two numbers can be in no cycle. */
static inline PyObject *segmenter_new_token(PyTypeObject *kind) {
    PyTupleObject *token = PyObject_GC_NewVar(PyTupleObject, kind, 3);
    if (token != NULL) {
        for (int i = 0; i < 3; i++) PyTuple_SET_ITEM((PyObject *)token, i, NULL);
#if PY_VERSION_HEX >= 0x030E0000
        token->ob_hash = -1;
#endif
    }
    return (PyObject *)token;
}

static void segmenter_dispose_of_token(PyObject *token) {
    PyTypeObject *kind = Py_TYPE(token);
    PyObject_GC_UnTrack(token);
    for (Py_ssize_t i = 0; i < Py_SIZE(token); i++) Py_XDECREF(PyTuple_GET_ITEM(token, i));
    kind->tp_free(token);
    Py_DECREF(kind);
}

/* `kind` is a named tuple, so it has no dictionary, weak references or finaliser. */
static inline void segmenter_speed_up_disposal(PyTypeObject *kind) {
    kind->tp_dealloc = segmenter_dispose_of_token;
}
