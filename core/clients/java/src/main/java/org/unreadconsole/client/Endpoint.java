package org.unreadconsole.client;

import static org.unreadconsole.client.UnreadException.require;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One server's address, and the user and password for it, which may be null. */
final class Endpoint {
    private static final Pattern URL = Pattern.compile("(?:(?<scheme>(?i:rediss?|valkeys?))://)?"
            + "(?:(?<user>[^:/]*)(?::(?<password>.*))?@)?(?:\\[(?<ipv6>[0-9a-fA-F:.]+)]|(?<host>[\\w.-]+))"
            + "(?::(?<port>\\d{1,5}))?(?:/(?<database>\\d{1,9})?)?");

    final String host;
    final int port;
    final int database;
    final boolean tls;
    final String user;
    final String password;

    private Endpoint(String host, int port, int database, boolean tls, String user, String password) {
        this.host = host;
        this.port = port;
        this.database = database;
        this.tls = tls;
        this.user = user;
        this.password = password;
    }

    static Endpoint parse(String url, int number) {
        require(!url.trim().matches("(?i)(unix:|/).*"), "this client cannot use a Unix socket", ErrorKind.UNSUPPORTED);
        Matcher found = URL.matcher(url.trim());
        int port = !found.matches() ? 0 : found.group("port") == null ? 6379 : Integer.parseInt(found.group("port"));
        require(port > 0 && port < 65536, "address " + number + " of urls is not like redis://host:6379/0");
        return new Endpoint(found.group(found.group("host") == null ? "ipv6" : "host"), port,
                found.group("database") == null ? 0 : Integer.parseInt(found.group("database")),
                String.valueOf(found.group("scheme")).toLowerCase(Locale.ROOT).matches("rediss|valkeys"),
                decoded(found.group("user")), decoded(found.group("password")));
    }

    private static String decoded(String part) {
        return part == null || part.isEmpty() ? null : Bytes.text(Bytes.percentDecoded(Bytes.ofText(part)));
    }

    /** With these where the URL has none. A lone word in the URL is a password, as redis-cli takes it. */
    Endpoint or(String otherUser, String otherPassword) {
        String secret = password == null ? otherPassword : password;
        if (secret == null && user != null) {
            return as(null, user);
        }
        // The libraries log in only with a password, and a user who has none takes any.
        return as(user == null ? otherUser : user, secret == null && otherUser != null ? "none" : secret);
    }

    Endpoint as(String otherUser, String otherPassword) {
        return new Endpoint(host, port, database, tls, otherUser, otherPassword);
    }

    Endpoint withoutDatabase() {
        return new Endpoint(host, port, 0, tls, user, password);
    }

    /** What a ketama ring hashes if the shard has no name. */
    String ketamaName() {
        return port == 11211 ? host : toString();
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
