package org.unreadconsole.client;

import io.lettuce.core.RedisChannelHandler;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisConnectionException;
import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.cluster.api.StatefulRedisClusterConnection;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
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
    private volatile CompletableFuture<StatefulConnection<?, ?>> connection;
    private boolean closing;

    /** Without a timeout, the connection's own applies, up to a limit. */
    LettuceServer(String address, Supplier<StatefulConnection<?, ?>> dial, Duration timeout, boolean failsOver,
            Runnable refresher, Runnable closer) {
        this.address = address;
        this.dial = dial;
        this.failsOver = failsOver;
        this.refresher = refresher;
        this.closer = closer;
        timeoutMillis = timeout == null ? 0 : timeout.toMillis();
    }

    /** Over a connection of the service's, which is never closed or replaced. */
    LettuceServer(StatefulConnection<?, ?> borrowed, Duration timeout) {
        this("the server", null, timeout, borrowed instanceof StatefulRedisClusterConnection, () -> { }, () -> { });
        connection = CompletableFuture.completedFuture(borrowed);
    }

    /** Null unless it has been made. */
    private StatefulConnection<?, ?> current() {
        CompletableFuture<StatefulConnection<?, ?>> latest = connection;
        return latest == null || !latest.isDone() || latest.isCompletedExceptionally() ? null : latest.join();
    }

    /** A cluster connection looks after those to its nodes. */
    private boolean isReplaceable(StatefulConnection<?, ?> open) {
        return dial != null && open != null && !(open instanceof StatefulRedisClusterConnection);
    }

    /** Lettuce logs a warning for a connection that is closed twice, as by the shutdown of its client. */
    private static CompletableFuture<Void> closeOnce(StatefulConnection<?, ?> open) {
        boolean closed = open == null
                || open instanceof RedisChannelHandler && ((RedisChannelHandler<?, ?>) open).isClosed();
        return closed ? CompletableFuture.completedFuture(null) : open.closeAsync();
    }

    private synchronized CompletableFuture<StatefulConnection<?, ?>> connecting() {
        StatefulConnection<?, ?> open = current();
        if (isReplaceable(open) && !open.isOpen()) {
            drop(open);
        }
        if (connection == null || connection.isCompletedExceptionally()) {
            CompletableFuture<StatefulConnection<?, ?>> next = new CompletableFuture<>();
            connection = next;
            if (closing) {
                stopConnecting();
            } else {
                Fleet.daemon("unread-connect", () -> connect(next)).start();
            }
        }
        return connection;
    }

    private void connect(CompletableFuture<StatefulConnection<?, ?>> next) {
        try {
            StatefulConnection<?, ?> open = dialUntilAnswered();
            if (!next.complete(open)) {
                closeOnce(open);
            }
        } catch (RuntimeException e) {
            next.completeExceptionally(e);
        }
    }

    /** On a busy machine, Lettuce can lose the server's reason for refusing a connection, such as a wrong password. */
    private StatefulConnection<?, ?> dialUntilAnswered() {
        for (int triesLeft = 20; ; triesLeft--) {
            try {
                return dial.get();
            } catch (RedisConnectionException e) {
                if (triesLeft == 1 || !(e.getCause() instanceof IllegalStateException)) {
                    throw e;
                }
            }
        }
    }

    /** The next call connects anew. */
    synchronized void reconnect() {
        if (connection != null) {
            connection.completeExceptionally(new IOException("another server has taken over"));
        }
        drop(current());
    }

    /** Other callers may still be waiting for their replies on it, so it is closed only after a timeout. */
    private synchronized void drop(StatefulConnection<?, ?> open) {
        if (isReplaceable(open) && current() == open) {
            connection = null;
            long patience = open.isOpen() ? TimeUnit.MILLISECONDS.toNanos(timeoutMillis) : 0;
            Fleet.daemon("unread-close", () -> {
                LockSupport.parkNanos(patience);
                closeOnce(open);
            }).start();
        }
    }

    private <T> T await(CompletableFuture<T> future) throws ExecutionException, TimeoutException {
        try {
            long millis = timeoutMillis > 0 ? timeoutMillis : LONGEST_BORROWED_MILLIS;
            return future.get(warm ? millis : Math.max(millis, FIRST_TIMEOUT_MILLIS), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ExecutionException(e);
        } catch (CancellationException e) {
            throw new ExecutionException(e);
        }
    }

    @Override
    public String nodeOf(Call call) {
        StatefulConnection<?, ?> open = current();
        RedisClusterNode node = open instanceof StatefulRedisClusterConnection
                ? ((StatefulRedisClusterConnection<?, ?>) open).getPartitions()
                        .getPartitionBySlot(SlotHash.getSlot(Bytes.array(call.keys.get(0)))) : null;
        return node == null ? address : node.getUri().getHost() + ":" + node.getUri().getPort();
    }

    @Override
    @SuppressWarnings("unchecked") // A command brings its own codec.
    public Runnable send(String node, List<Call> calls) {
        StatefulConnection<byte[], byte[]> open;
        try {
            open = (StatefulConnection<byte[], byte[]>) await(connecting());
        } catch (ExecutionException | TimeoutException e) {
            warm = true;
            UnreadException failure = UnreadException.fromFailure(e, node, false);
            return () -> calls.forEach(call -> call.reply = failure);
        }
        timeoutMillis = timeoutMillis > 0 ? timeoutMillis
                : Math.min(open.getTimeout().toMillis(), LONGEST_BORROWED_MILLIS);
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
        boolean spoiled = false;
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
                // Lettuce calls a connection open for a moment after it has been lost.
                spoiled |= !(failure instanceof InterruptedException);
            }
            // After a hosted failover, a new connection to the same address reaches the new primary.
            spoiled |= UnreadException.hasCode(call.reply, "READONLY");
        }
        warm = true;
        if (spoiled) {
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
    public synchronized void stopConnecting() {
        closing = true;
        if (connection != null) {
            connection.completeExceptionally(new IOException("the client is closing"));
        }
    }

    @Override
    public void close() {
        stopConnecting();
        try {
            await(closeOnce(dial == null ? null : current()));
        } catch (ExecutionException | TimeoutException e) {
            return; // Nothing more is sent over it.
        } finally {
            closer.run();
        }
    }
}
