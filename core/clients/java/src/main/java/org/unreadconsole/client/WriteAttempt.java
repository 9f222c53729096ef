package org.unreadconsole.client;

import java.util.function.Supplier;

/** How a write went on one side of a move. Unlike a Result, it can hold what the service's own code has thrown. */
final class WriteAttempt<T> {
    final T value;
    final RuntimeException failure;

    WriteAttempt(T value, RuntimeException failure) {
        this.value = value;
        this.failure = failure;
    }

    static <T> WriteAttempt<T> of(Supplier<T> write) {
        try {
            return new WriteAttempt<>(write.get(), null);
        } catch (RuntimeException e) {
            return new WriteAttempt<>(null, e);
        }
    }

    T get() {
        if (failure != null) {
            throw failure;
        }
        return value;
    }

    /** Whether a write that succeeded has changed its list, as far as its result tells. */
    boolean changed() {
        return value instanceof Recorded ? ((Recorded) value).isNew()
                : !(value instanceof Retracted) || ((Retracted) value).removed();
    }

    boolean mayHaveLanded() {
        return failure == null || asUnreadException().kind() == ErrorKind.OUTCOME_UNKNOWN;
    }

    Result<T> asResult() {
        return new Result<>(value, asUnreadException());
    }

    /** Null if it succeeded. */
    UnreadException asUnreadException() {
        return failure == null || failure instanceof UnreadException ? (UnreadException) failure
                : UnreadException.fromFailure(failure, "the service's own code", true);
    }
}
