# The shortest recurrence of a sequence modulo base**exponent. The twin explains the method.

cdef enum:
    MOST_EXPONENT = 64


cdef struct Candidate:  # a recurrence that fits the terms so far
    uint64_t* coefficients
    Py_ssize_t order
    bint is_kept  # otherwise a multiple of the last candidate before it that is kept stands in for it


cdef struct Failure:  # a recurrence that fitted the terms before `term`, and missed that one
    uint64_t* coefficients
    Py_ssize_t order
    Py_ssize_t term
    int valuation  # the discrepancy was unit * base**valuation; -1 marks an empty record
    uint64_t unit
    uint64_t inverse  # of the unit


cdef inline Py_ssize_t merit(const Failure* failure) noexcept nogil:
    """Return a number that is greater for a failure that mends a recurrence at a lower order."""
    return failure.term - failure.order


cdef inline const Failure* best_failure(const Failure* failures, int valuation) noexcept nogil:
    """Return the best of the failures whose discrepancy divides one of this valuation."""
    cdef const Failure* best = failures
    cdef int other
    for other in range(1, valuation + 1):
        if failures[other].valuation >= 0 and merit(&failures[other]) > merit(best):
            best = &failures[other]
    return best


cdef void keep_shorter_multiple(
    Candidate* candidates,
    int growing,
    int valuation,
    const Failure* failures,
    const uint64_t* powers,
    int exponent,
    const kf_ring* ring,
) noexcept nogil:
    """A candidate is about to grow. Keep the first multiple that it stands for and that will grow less, if any."""
    cdef const Candidate* original = &candidates[growing]
    cdef Py_ssize_t to_beat = merit(best_failure(failures, valuation))
    cdef Candidate* multiple
    cdef int shift, raised
    for shift in range(1, exponent - growing):
        multiple, raised = &candidates[growing + shift], valuation + shift
        if multiple.is_kept:
            return
        if raised == exponent or (failures[raised].valuation >= 0 and merit(&failures[raised]) > to_beat):
            memset(multiple.coefficients, 0, (multiple.order + 1) * sizeof(uint64_t))
            kf_add_multiple(multiple.coefficients, original.coefficients, original.order + 1, powers[shift], ring)
            multiple.order, multiple.is_kept = original.order, True
            return


cdef void drop_needless(Candidate* candidates, int exponent) noexcept nogil:
    """Drop each candidate that is no shorter than a multiple of an earlier one."""
    cdef Py_ssize_t shortest = candidates[0].order
    cdef int i
    for i in range(1, exponent):
        if candidates[i].is_kept and candidates[i].order < shortest:
            shortest = candidates[i].order
        else:
            candidates[i].is_kept = False


def find_recurrence(const uint64_t[::1] terms, uint64_t base, int exponent, bint avx2, tick):
    cdef kf_ring ring = kf_make_ring((<object>base) ** exponent - 1, avx2)
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Arena arena = Arena()
    cdef Py_ssize_t n, gap, size = terms.shape[0] + 1
    cdef uint64_t* memory = <uint64_t*>arena.take((3 * exponent + 1) * size, sizeof(uint64_t))
    cdef uint64_t* backwards = memory + 3 * exponent * size  # the terms, last first
    cdef uint64_t[MOST_EXPONENT] powers
    cdef Candidate[MOST_EXPONENT] candidates  # the first coefficient of number i is base**i
    cdef Failure[MOST_EXPONENT] failures  # by valuation
    cdef Failure[MOST_EXPONENT] fresh  # by candidate: those at the present term, which serve only for later terms
    cdef Candidate* candidate
    cdef const Failure* best
    cdef uint64_t unit, factor, divisor = 1
    cdef int i, valuation
    with nogil:
        for i in range(exponent):
            powers[i] = powers[i - 1] * base if i else 1
            candidates[i] = Candidate(memory + 3 * i * size, 0, i == 0)
            failures[i] = Failure(memory + (3 * i + 1) * size, 0, -1, -1, 1, 1)
            fresh[i] = Failure(memory + (3 * i + 2) * size, 0, -1, -1, 1, 1)
        failures[0].valuation = 0
        candidates[0].coefficients[0] = failures[0].coefficients[0] = 1

        for n in range(size - 1):
            backwards[size - 1 - n] = terms[n]
            for i in range(exponent):
                candidate = &candidates[i]
                fresh[i].valuation = -1
                if not candidate.is_kept:
                    continue
                spend(&pace, candidate.order + 1)
                unit = kf_ring_dot(candidate.coefficients, backwards + size - 1 - n, candidate.order + 1, &ring)
                if not unit:
                    continue
                valuation = 0
                while valuation + 1 < exponent and unit % base == 0:
                    unit //= base
                    valuation += 1
                best = best_failure(failures, valuation)
                gap = n - best.term
                if gap + best.order > candidate.order:
                    keep_shorter_multiple(candidates, i, valuation, failures, powers, exponent, &ring)
                    memcpy(fresh[i].coefficients, candidate.coefficients, (candidate.order + 1) * sizeof(uint64_t))
                    fresh[i] = Failure(fresh[i].coefficients, candidate.order, n, valuation, unit, 0)
                    candidate.order = gap + best.order
                factor = kf_ring_multiply(unit * powers[valuation - best.valuation], best.inverse, &ring)
                factor = kf_ring_subtract(0, factor, &ring)
                kf_add_multiple(candidate.coefficients + gap, best.coefficients, best.order + 1, factor, &ring)

            drop_needless(candidates, exponent)
            for i in range(exponent):
                valuation = fresh[i].valuation
                if valuation >= 0 and merit(&fresh[i]) > merit(best_failure(failures, valuation)):
                    fresh[i].inverse = kf_ring_invert(fresh[i].unit, &ring)
                    if not fresh[i].inverse:
                        divisor = gcd(fresh[i].unit, base)
                        break
                    failures[valuation], fresh[i] = fresh[i], failures[valuation]
            if divisor > 1:
                break
    if divisor > 1:
        return divisor
    return array("Q", (<char*>candidates[0].coefficients)[:(candidates[0].order + 1) * sizeof(uint64_t)])
