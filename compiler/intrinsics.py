"""The Python functions that compiled code calls as C. Each gives the very result, or exception, that Python's does."""

_UNARY = ("sin", "cos", "tan", "asin", "acos", "sqrt", "exp", "log", "fabs")
_BINARY = ("atan2", "copysign", "fmod", "remainder")

INTRINSICS = {
    "math": {*_UNARY, *_BINARY, "floor", "ceil", "isfinite", "hypot"},
    "framework.core.native": {"allocate", "call_method", "get_slot", "new_tuple", "set_attribute"},
}
"""By the module that they are imported from."""

# C's function for ordinary numbers, and Python's for the rest.
_MATH_FUNCTION = """
cdef inline {returned} {name}({parameters}) except? -1:
    cdef double result = c.{name}({arguments})
    return <{returned}>result if c.fabs(result) < {limit} else __import__("math").{name}({arguments})
"""

DECLARATIONS = """
from libc cimport math as c
from cpython.object cimport PyObject, PyTypeObject, PyObject_GenericSetAttr
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_SET_ITEM
from cpython.version cimport PY_VERSION_HEX

cdef extern from "structmember.h":
    ctypedef struct PyMemberDef:
        Py_ssize_t offset
    ctypedef struct PyMemberDescrObject:
        PyMemberDef* d_member
    PyTypeObject PyMemberDescr_Type
    PyObject* _PyType_Lookup(PyTypeObject*, object)
    object call_method "PyObject_CallMethodNoArgs"(object, object)
    object PyType_GenericAlloc(PyTypeObject*, Py_ssize_t)
    ctypedef bint flag "char"
    object new_object "PyBaseObject_Type.tp_new"(PyTypeObject*, object, PyObject*)

cdef inline object allocate(kind):
    return new_object(<PyTypeObject*>kind, (), NULL)

cdef inline object new_tuple(kind, items):
    if PY_VERSION_HEX >= 0x030E0000 or type(items) is not tuple:  # from 3.14 a tuple has more fields to set
        return tuple.__new__(kind, items)
    made = PyType_GenericAlloc(<PyTypeObject*>kind, len(<tuple>items))
    for index, item in enumerate(<tuple>items):
        Py_INCREF(item)
        PyTuple_SET_ITEM(made, index, item)
    return made

cdef inline object get_slot(holder, name):
    cdef PyObject* found = _PyType_Lookup((<PyObject*>holder).ob_type, name)
    if found != NULL and found.ob_type == &PyMemberDescr_Type:
        found = (<PyObject**>(<char*><PyObject*>holder + (<PyMemberDescrObject*>found).d_member.offset))[0]
        if found != NULL:
            return <object>found
    return getattr(holder, name, None)

cdef inline object set_attribute(holder, name, value):
    PyObject_GenericSetAttr(holder, name, value)

cdef inline void unlock(kind) noexcept:
    (<PyTypeObject*>kind).tp_flags &= ~(1 << 8)  # Py_TPFLAGS_IMMUTABLETYPE

cdef inline void set_metaclass(kind, metaclass) noexcept:
    Py_INCREF(metaclass)
    (<PyObject*>kind).ob_type = <PyTypeObject*>metaclass

cdef inline bint isfinite(double x) noexcept:
    return c.isfinite(x)

# Python's is correctly rounded, and C's is not. This corrects the root by the exact error of the squares and their
# sum, and leaves to Python any length that is extreme, or so near half way that the rounding is in doubt.
cdef inline double hypot(double x, double y, double z) except? -1:
    cdef double xx = x * x, yy = y * y, zz = z * z, pair = xx + yy, total = pair + zz, root = c.sqrt(total)
    cdef double error = c.fma(x, x, -xx) + c.fma(y, y, -yy) + c.fma(z, z, -zz) + c.fma(-root, root, total)
    error += min(xx, yy) - (pair - max(xx, yy)) + (min(pair, zz) - (total - max(pair, zz)))
    if x == y == z == 0:
        return 0.0
    if 1e-100 < root < 1e100 and root + error / (1.99999 * root) == root + error / (2.00001 * root):
        return root + error / (2 * root)
    return __import__("math").hypot(x, y, z)
""" + "".join(
    _MATH_FUNCTION.format(name=name, returned=returned, parameters=parameters, arguments=arguments, limit=limit)
    for names, returned, parameters, arguments, limit in (
        (_UNARY, "double", "double x", "x", "c.INFINITY"),
        (_BINARY, "double", "double x, double y", "x, y", "c.INFINITY"),
        (("floor", "ceil"), "Py_ssize_t", "double x", "x", "2e9"),
    )
    for name in names
)
