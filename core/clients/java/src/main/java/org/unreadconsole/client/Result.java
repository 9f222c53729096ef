package org.unreadconsole.client;

import java.util.Arrays;
import java.util.List;

/**
 * One item's value or failure, in a batch where a failure stops no other item.
 *
 * @param <T> the value's type
 */
public final class Result<T> {
    private final T value;
    private final UnreadException error;

    /** For a service's tests. One of the two is null. */
    public Result(T value, UnreadException error) {
        this.value = value;
        this.error = error;
    }

    /** Whether there is a value. */
    public boolean ok() {
        return error == null;
    }

    /** Gives the value, or throws the failure. */
    public T value() {
        if (error != null) {
            throw error;
        }
        return value;
    }

    /** The failure, or null. */
    public UnreadException error() {
        return error;
    }

    /** As {@link #ok}. */
    public boolean isOk() {
        return ok();
    }

    /** The value, or null after a failure. */
    public T getValue() {
        return value;
    }

    /** As {@link #error}. */
    public UnreadException getError() {
        return error;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Result && parts().equals(((Result<?>) other).parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    private List<?> parts() {
        return Arrays.asList(value, ok() ? null : error.kind(), ok() ? null : error.getMessage());
    }

    @Override
    public String toString() {
        return "Result(" + (ok() ? value : error.kind() + ": " + error.getMessage()) + ")";
    }
}
