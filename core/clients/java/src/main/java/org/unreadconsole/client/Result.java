package org.unreadconsole.client;

/**
 * One item's value or failure, in a batch where a failure stops no other item.
 *
 * @param <T> the value's type
 */
public final class Result<T> {
    private final T value;
    private final UnreadException error;

    Result(T value, UnreadException error) {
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
}
