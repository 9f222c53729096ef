package org.unreadconsole.client;

import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.cluster.api.StatefulRedisClusterConnection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** One Lettuce connection, which all threads share. */
final class LettuceServer implements Server {
    /** The first connection and reply also wait for classes to load. */
    static final int FIRST_TIMEOUT_MILLIS = 5000;

    private final String address;
    private final Supplier<StatefulConnection<?, ?>> dial;
    private final boolean failsOver;
    private final Runnable refresher;
    private final Runnable closer;
    private volatile long timeoutMillis;
    private volatile boolean warm;
    private CompletableFuture<StatefulConnection<?, ?>> connection;

    /** With a timeout of 0, the connection's own applies. */
    LettuceServer(String address, Supplier<StatefulConnection<?, ?>> dial, long timeoutMillis, boolean failsOver,
            Runnable refresher, Runnable closer) {
        this.address = address;
        this.dial = dial;
        this.timeoutMillis = timeoutMillis;
        this.failsOver = failsOver;
        this.refresher = refresher;
        this.closer = closer;
    }

    /** Over a connection of the service's, which is never closed or replaced. */
    LettuceServer(StatefulConnection<?, ?> borrowed) {
        this("the server", null, 0, borrowed instanceof StatefulRedisClusterConnection, () -> { }, () -> { });
        connection = CompletableFuture.completedFuture(borrowed);
    }

    /** A cluster connection looks after those to its nodes. */
    private boolean isReplaceable(StatefulConnection<?, ?> open) {
        return dial != null && open != null && !(open instanceof StatefulRedisClusterConnection);
    }

    private synchronized CompletableFuture<StatefulConnection<?, ?>> connecting() {
        if (connection != null && !connection.isCompletedExceptionally()) {
            StatefulConnection<?, ?> open = connection.getNow(null);
            if (!isReplaceable(open) || open.isOpen()) {
                return connection;
            }
            open.closeAsync();
        }
        connection = CompletableFuture.supplyAsync(dial, work -> Fleet.daemon("unread-connect", work).start());
        return connection;
    }

    private synchronized void drop(StatefulConnection<?, ?> open) {
        if (isReplaceable(open) && connection != null && !connection.isCompletedExceptionally()
                && connection.getNow(null) == open) {
            open.closeAsync();
            connection = null;
        }
    }

    private <T> T await(CompletableFuture<T> future) throws ExecutionException, TimeoutException {
        try {
            long millis = warm && timeoutMillis > 0 ? timeoutMillis : Math.max(timeoutMillis, FIRST_TIMEOUT_MILLIS);
            return future.get(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ExecutionException(e);
        } catch (CancellationException e) {
            throw new ExecutionException(e);
        }
    }

    @Override
    @SuppressWarnings("unchecked") // A command brings its own codec.
    public Runnable send(List<Call> calls) {
        StatefulConnection<byte[], byte[]> open;
        try {
            open = (StatefulConnection<byte[], byte[]>) await(connecting());
        } catch (ExecutionException | TimeoutException e) {
            warm = true;
            return () -> calls.forEach(call -> call.reply = UnreadException.fromFailure(e, address, false));
        }
        timeoutMillis = timeoutMillis > 0 ? timeoutMillis : open.getTimeout().toMillis();
        List<LettuceCommand> commands = new ArrayList<>(calls.size());
        for (Call call : calls) {
            LettuceCommand command = new LettuceCommand(call, address);
            commands.add(command);
            try {
                open.dispatch(command);
            } catch (RuntimeException e) {
                command.completeExceptionally(e);
            }
        }
        return () -> collect(calls, commands, open);
    }

    private void collect(List<Call> calls, List<LettuceCommand> commands, StatefulConnection<?, ?> open) {
        boolean timedOut = false;
        boolean demoted = false;
        for (int i = 0; i < calls.size(); i++) {
            Call call = calls.get(i);
            LettuceCommand command = commands.get(i);
            Throwable failure = null;
            try {
                if (timedOut && !command.isDone()) {
                    throw new TimeoutException();
                }
                call.reply = await(command);
            } catch (ExecutionException e) {
                failure = e.getCause();
            } catch (TimeoutException e) {
                timedOut = true;
                failure = new TimeoutException("timed out waiting for a reply");
            }
            if (command.wasReplaced()) {
                failure = new IOException("the connection was lost");
            }
            if (failure instanceof RedisCommandExecutionException && command.getError() != null) {
                call.reply = UnreadException.fromReply(failure.getMessage(), address);
            } else if (failure != null) {
                call.reply = UnreadException.fromFailure(failure, address, command.abandon() && call.writes());
            }
            demoted |= UnreadException.hasCode(call.reply, "READONLY");
        }
        warm = true;
        // After a hosted failover, a new connection to the same address reaches the new primary.
        if (timedOut || demoted) {
            drop(open);
        }
    }

    @Override
    public boolean failsOver() {
        return failsOver;
    }

    @Override
    public void refresh() {
        refresher.run();
    }

    @Override
    public synchronized void close() {
        if (dial != null && connection != null) {
            connection.thenAccept(StatefulConnection::closeAsync);
        }
        closer.run();
    }
}
