package org.unreadconsole.client;

import io.lettuce.core.AbstractRedisClient;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisCredentials;
import io.lettuce.core.RedisCredentialsProvider;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.SslOptions;
import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.protocol.ProtocolVersion;
import io.lettuce.core.resource.ClientResources;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;

/** Reaches servers with Lettuce. The shards of one fleet share its threads. */
final class LettuceLibrary implements Server.Library {
    private ClientResources threads;
    private int users;

    @Override
    public Server borrow(Object connection, Duration timeout) {
        if (connection instanceof RedisClusterClient) {
            return overCluster((RedisClusterClient) connection, timeout, () -> { });
        } else if (connection instanceof RedisClient) {
            RedisURI uri = (RedisURI) Server.Library.field(RedisClient.class, "redisURI", connection);
            return overClient((RedisClient) connection, uri, "the server", timeout, () -> { });
        } else if (connection instanceof StatefulConnection) {
            return new LettuceServer((StatefulConnection<?, ?>) connection, timeout);
        }
        return null;
    }

    @Override
    public Server single(FleetFile file, Endpoint endpoint) {
        return over(file, endpoint.toString(), uri(file, endpoint, RedisURI.builder().withHost(endpoint.host)
                .withPort(endpoint.port)));
    }

    @Override
    public Server sentinel(FleetFile file, String primary) {
        RedisURI.Builder sentinels = RedisURI.builder().withSentinelMasterId(primary);
        file.sentinels.forEach(one -> sentinels.withSentinel(
                uri(file, one.withoutDatabase(), RedisURI.Builder.redis(one.host, one.port))));
        return over(file, primary, uri(file, file.behindSentinels, sentinels));
    }

    @Override
    public Server cluster(FleetFile file) {
        RedisClusterClient client = RedisClusterClient.create(takeThreads(), file.endpoints.stream()
                .map(one -> uri(file, one, RedisURI.Builder.redis(one.host, one.port))).collect(Collectors.toList()));
        client.setOptions(ClusterClientOptions.builder(options(file).build()).validateClusterNodeMembership(false)
                .build());
        return overCluster(client, file.timeout, () -> shutDown(client));
    }

    private Server over(FleetFile file, String address, RedisURI uri) {
        RedisClient client = RedisClient.create(takeThreads(), uri);
        client.setOptions(options(file).autoReconnect(false).build());
        return overClient(client, uri, address, file.timeout, () -> shutDown(client));
    }

    private static Server overClient(RedisClient client, RedisURI uri, String address, Duration timeout,
            Runnable closer) {
        LettuceServer server = new LettuceServer(address, client::connect, timeout, false, () -> { }, closer);
        return uri.getSentinels().isEmpty() ? server : new LettuceSentinels(server,
                new LettuceServer(address, client::connectSentinel, timeout, false, () -> { }, () -> { }),
                uri.getSentinelMasterId());
    }

    private static Server overCluster(RedisClusterClient client, Duration timeout, Runnable closer) {
        AtomicBoolean refreshing = new AtomicBoolean();
        Runnable refresh = () -> {
            if (!refreshing.getAndSet(true)) {
                CompletableFuture.completedFuture(client).thenCompose(RedisClusterClient::refreshPartitionsAsync)
                        .whenComplete((done, failure) -> refreshing.set(false));
            }
        };
        return new LettuceServer("the cluster", client::connect, timeout, true, refresh, closer);
    }

    private synchronized ClientResources takeThreads() {
        threads = users++ == 0 ? ClientResources.create() : threads;
        return threads;
    }

    private synchronized void shutDown(AbstractRedisClient client) {
        client.shutdownAsync(0, 2, TimeUnit.SECONDS).exceptionally(failure -> null).join();
        if (--users == 0) {
            threads.shutdown(0, 2, TimeUnit.SECONDS);
        }
    }

    private static ClientOptions.Builder options(FleetFile file) {
        return ClientOptions.builder().protocolVersion(ProtocolVersion.RESP2)
                .socketOptions(SocketOptions.builder().connectTimeout(patience(file)).build())
                .sslOptions(SslOptions.builder().jdkSslProvider().trustManager(file.tls.authorities)
                        .keyManager(file.tls.identity).build());
    }

    /** Callers stop waiting after the fleet's timeout, while Lettuce goes on connecting. */
    private static Duration patience(FleetFile file) {
        return Duration.ofMillis(Math.max(file.timeout.toMillis(), LettuceServer.FIRST_TIMEOUT_MILLIS));
    }

    private static RedisURI uri(FleetFile file, Endpoint endpoint, RedisURI.Builder place) {
        RedisURI uri = place.withSsl(endpoint.tls).withDatabase(endpoint.database).withTimeout(patience(file)).build();
        if (endpoint.password != null) {
            RedisCredentials credentials = RedisCredentials.just(endpoint.user, endpoint.password);
            uri.setCredentialsProvider(RedisCredentialsProvider.from(() -> credentials));
        }
        return uri;
    }
}
