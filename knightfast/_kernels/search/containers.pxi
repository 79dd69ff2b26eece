# A growing array and a sorted set, both usable without the GIL.

cdef struct Stack:  # of items of one size, kept in an array so that they need no copying; the counts are in bytes
    char* items
    Py_ssize_t used
    Py_ssize_t room
    PyObject* owner


cdef Stack new_stack(list owners, str type_code) except *:
    """Return an empty stack, whose array lives for as long as `owners` does."""
    owner = array(type_code)
    owners.append(owner)
    return Stack(NULL, 0, 0, <PyObject*>owner)


cdef int grow(Stack* stack, Py_ssize_t size) except -1 with gil:
    cdef array owner = <array>stack.owner
    resize(owner, (stack.room + stack.room // 2 + size + 1024) // owner.ob_descr.itemsize)
    stack.items, stack.room = owner.data.as_chars, len(owner) * owner.ob_descr.itemsize
    return 0


cdef inline void* room_for(Stack* stack, Py_ssize_t size) except NULL nogil:
    """Make sure of room for so many more bytes, and return their address."""
    if stack.used + size >= stack.room:
        grow(stack, size)
    return stack.items + stack.used


cdef inline void* push(Stack* stack, Py_ssize_t size) except NULL nogil:
    """Add one more item, and return its address."""
    cdef void* item = room_for(stack, size)
    stack.used += size
    return item


cdef inline int push_int(Stack* stack, Py_ssize_t value) except -1 nogil:
    (<int32_t*>push(stack, sizeof(int32_t)))[0] = <int32_t>value
    return 0


cdef array unload(Stack* stack):
    """Return the array of a stack's items."""
    cdef array owner = <array>stack.owner
    resize(owner, stack.used // owner.ob_descr.itemsize)
    return owner


cdef object int_array(Py_ssize_t length):
    return array("i", [0]) * length


cdef struct Keys:  # a sorted set, whose memory belongs to the caller
    const int64_t* items
    Py_ssize_t count


cdef Keys sorted_keys(const int64_t[::1] keys):
    cdef Keys result
    result.items, result.count = NULL, 0
    if keys is not None and keys.shape[0]:
        result.items, result.count = &keys[0], keys.shape[0]
    return result


cdef inline bint holds(Keys keys, int64_t key) noexcept nogil:
    cdef Py_ssize_t middle, low = 0, high = keys.count
    while low < high:
        middle = (low + high) >> 1
        if keys.items[middle] < key:
            low = middle + 1
        else:
            high = middle
    return low < keys.count and keys.items[low] == key
