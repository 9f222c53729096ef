package org.unreadconsole.client;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.net.ssl.SSLParameters;
import org.apache.commons.pool2.impl.GenericObjectPoolConfig;
import redis.clients.jedis.ConnectionPool;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.JedisSentinelPool;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.providers.ClusterConnectionProvider;
import redis.clients.jedis.providers.ConnectionProvider;
import redis.clients.jedis.providers.PooledConnectionProvider;
import redis.clients.jedis.providers.SentineledConnectionProvider;
import redis.clients.jedis.util.Pool;

/** Reaches servers with Jedis. */
final class JedisLibrary implements Server.Library {
    @Override
    public Server borrow(Object connection, Duration timeout) {
        Object source = connection instanceof UnifiedJedis
                ? Server.Library.field(UnifiedJedis.class, "provider", connection) : connection;
        if (!(source instanceof Pool || source instanceof ConnectionProvider)) {
            return null;
        }
        Supplier<?> lender = () -> source;
        if (source instanceof PooledConnectionProvider) {
            lender = ((PooledConnectionProvider) source)::getPool;
        } else if (source instanceof SentineledConnectionProvider) {
            lender = () -> Server.Library.field(SentineledConnectionProvider.class, "pool", source);
        }
        boolean cluster = source instanceof ClusterConnectionProvider;
        boolean sentinels = source instanceof JedisSentinelPool || source instanceof SentineledConnectionProvider;
        return new JedisServer(cluster ? "the cluster" : "the server", lender, timeout, cluster || sentinels,
                () -> { });
    }

    @Override
    public Server single(FleetFile file, Endpoint endpoint) {
        HostAndPort place = new HostAndPort(endpoint.host, endpoint.port);
        ConnectionPool pool = new ConnectionPool(place, config(file, endpoint), poolConfig());
        return new JedisServer(endpoint.toString(), () -> pool, file.timeout, false, pool::close);
    }

    @Override
    public Server cluster(FleetFile file) {
        try {
            ClusterConnectionProvider cluster = new ClusterConnectionProvider(
                    places(file.endpoints), config(file, file.endpoints.get(0)), poolConfig());
            return new JedisServer("the cluster", () -> cluster, file.timeout, true, cluster::close);
        } catch (RuntimeException e) {
            throw UnreadException.fromFailure(e, "the cluster", false);
        }
    }

    @Override
    public Server sentinel(FleetFile file, String primary) {
        try {
            JedisSentinelPool pool = new JedisSentinelPool(primary, places(file.sentinels), poolConfig(),
                    config(file, file.behindSentinels), config(file, file.sentinels.get(0).withoutDatabase()));
            return new JedisServer(primary, () -> pool, file.timeout, true, pool::close);
        } catch (RuntimeException e) {
            throw UnreadException.fromFailure(e, primary, false);
        }
    }

    private static Set<HostAndPort> places(List<Endpoint> endpoints) {
        return endpoints.stream().map(one -> new HostAndPort(one.host, one.port)).collect(Collectors.toSet());
    }

    private static <T> GenericObjectPoolConfig<T> poolConfig() {
        GenericObjectPoolConfig<T> config = new GenericObjectPoolConfig<>();
        config.setMaxTotal(-1);
        config.setMaxIdle(32);
        config.setJmxEnabled(false);
        return config;
    }

    private static JedisClientConfig config(FleetFile file, Endpoint endpoint) {
        int millis = (int) file.timeout.toMillis();
        DefaultJedisClientConfig.Builder config = DefaultJedisClientConfig.builder()
                .connectionTimeoutMillis(millis).socketTimeoutMillis(millis)
                .user(endpoint.user).password(endpoint.password).database(endpoint.database);
        if (endpoint.tls) {
            SSLParameters checksHostName = new SSLParameters();
            checksHostName.setEndpointIdentificationAlgorithm("HTTPS");
            config.ssl(true).sslParameters(checksHostName).sslSocketFactory(file.tls.context().getSocketFactory());
        }
        return config.build();
    }
}
