package org.unreadconsole.client;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** A value that is made when it is first needed. Callers that come meanwhile share the attempt, and its failure. */
final class Lazy<T> {
    private final Supplier<T> maker;
    private final AtomicReference<CompletableFuture<T>> attempt = new AtomicReference<>();
    private volatile T value;

    Lazy(Supplier<T> maker) {
        this.maker = maker;
    }

    /** Null if it has yet to be made. */
    T peek() {
        return value;
    }

    T get() {
        if (value != null) {
            return value;
        }
        CompletableFuture<T> ours = new CompletableFuture<>();
        CompletableFuture<T> current = attempt.updateAndGet(theirs -> theirs == null ? ours : theirs);
        if (current == ours) {
            try {
                value = maker.get();
                ours.complete(value);
            } catch (RuntimeException | Error e) {
                attempt.set(null);
                ours.completeExceptionally(e);
                throw e;
            }
        }
        try {
            return current.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof UnreadException ? (UnreadException) e.getCause() : e;
        }
    }
}
