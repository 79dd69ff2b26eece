# A growing array and a sorted set, both usable without the GIL.

cdef struct Stack:  # of items of one size; the counts are in bytes
    char* items
    Py_ssize_t used
    Py_ssize_t room


cdef inline void* push(Stack* stack, Py_ssize_t size) except NULL nogil:
    """Make room for one more item, and return its address."""
    cdef void* moved
    cdef Py_ssize_t room
    if stack.used + size > stack.room:
        room = stack.room + stack.room // 2 + 1024
        moved = realloc(stack.items, room)
        if moved == NULL:
            out_of_memory()
        stack.items, stack.room = <char*>moved, room
    stack.used += size
    return stack.items + stack.used - size


cdef inline int push_int(Stack* stack, Py_ssize_t value) except -1 nogil:
    (<int32_t*>push(stack, sizeof(int32_t)))[0] = <int32_t>value
    return 0


cdef object unload(Stack* stack, str type_code):
    """Move a stack's items to an array, and return that."""
    result = array(type_code)
    if stack.used:
        result.frombytes(<uint8_t[:stack.used]><uint8_t*>stack.items)
    free(stack.items)
    stack.items = NULL
    return result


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
