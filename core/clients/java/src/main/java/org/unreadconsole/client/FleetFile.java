package org.unreadconsole.client;

import static org.unreadconsole.client.UnreadException.require;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A fleet file. settings.lua checks the settings' values. */
final class FleetFile {
    private static final int LARGEST = 256 * 1024;
    private static final String UNSUPPORTED =
            "[.]counters|servers[.](ssh|ssh_config|(sentinel_)?password_from|tls_server_name)"
                    + "|keys[.](sorted_set|list|hash)";
    private static final Map<String, Kind> KEYS = new HashMap<>();
    private static final String[] UNITS = {
        "ms|(msec|millisecond)s?", "s|(sec|second)s?", "m|(min|minute)s?", "h|(hr|hour)s?", "d|days?", "w|(wk|week)s?",
    };
    private static final long[] UNIT_MILLIS = {1, 1000, 60_000, 3_600_000, 86_400_000, 604_800_000};

    static {
        define(Kind.TABLE, "", "servers unread bloom keys clients");
        define(Kind.TEXT, "", "name color");
        define(Kind.INTEGER, "", "version");
        define(Kind.FLAG, "", "read_only");
        define(Kind.TEXT, "servers", "mode shard_by ring timeout retry_for user password_env master_name sentinel_user"
                + " sentinel_password_env tls_ca tls_cert tls_key");
        define(Kind.TEXTS, "servers", "urls shard_names");
        define(Kind.INTEGERS, "servers", "shard_weights");
        define(Kind.TEXT, "unread", "scheme retention expiry");
        define(Kind.TEXTS, "unread", "types");
        define(Kind.INTEGER, "unread", "cap");
        define(Kind.TEXT, "bloom", "hash");
        define(Kind.INTEGER, "bloom", "bits hashes");
        define(Kind.NUMBER, "bloom", "error_rate");
        define(Kind.TEXT, "keys", "set bloom counter packed pin writers names ids");
        define(Kind.TEXT, "clients", "pool_idle");
    }

    final List<Endpoint> endpoints = new ArrayList<>();
    /** The same addresses, taken as sentinels'. */
    final List<Endpoint> sentinels = new ArrayList<>();
    final Endpoint behindSentinels;
    /** Empty if the servers must be asked, as is the primary's name. */
    final String mode;
    final String primary;
    final Duration timeout;
    final long retryMillis;
    final boolean readOnly;
    final Tls tls;
    final Map<String, String> stated = new HashMap<>();

    private enum Kind {
        TABLE("a table", JsonNode::isObject),
        TEXT("text", JsonNode::isTextual),
        FLAG("true or false", JsonNode::isBoolean),
        INTEGER("a whole number", JsonNode::isIntegralNumber),
        NUMBER("a number", JsonNode::isNumber),
        TEXTS("a list of texts", node -> node.isArray() && items(node).stream().allMatch(JsonNode::isTextual)),
        INTEGERS("a list of numbers from 1 to 100", node -> node.isArray()
                && items(node).stream().allMatch(item -> item.isInt() && item.asInt() >= 1 && item.asInt() <= 100));

        private final String noun;
        private final Predicate<JsonNode> fits;

        Kind(String noun, Predicate<JsonNode> fits) {
            this.noun = noun;
            this.fits = fits;
        }
    }

    private FleetFile(JsonNode top, Path folder) throws GeneralSecurityException, IOException {
        require(top.path("version").asInt(1) == 1, "its version is not 1; upgrade to read a later one");
        checkKeys(top, "");
        JsonNode servers = top.path("servers");
        require(servers.path("urls").size() > 0, "a fleet file needs a [servers] table with urls");
        String user = servers.path("user").textValue();
        String password = secret(servers, "password_env");
        String sentinelPassword = secret(servers, "sentinel_password_env");
        for (JsonNode url : servers.path("urls")) {
            Endpoint endpoint = Endpoint.parse(url.asText(), endpoints.size() + 1);
            endpoints.add(endpoint.or(user, password));
            sentinels.add(endpoint.or(servers.path("sentinel_user").textValue(), sentinelPassword));
        }
        require(endpoints.stream().map(one -> one + "/" + one.database).distinct().count() == endpoints.size(),
                "urls names a server twice");
        behindSentinels = endpoints.get(0).as(null, null).or(user, password);
        primary = servers.path("master_name").asText();
        boolean namesSentinels = !primary.isEmpty() || sentinelPassword != null;
        mode = word(servers.path("mode")).isEmpty() && namesSentinels ? "sentinel" : word(servers.path("mode"));
        require(mode.matches("|sharded|cluster|sentinel") || mode.equals("single") && endpoints.size() == 1,
                "mode must be one of: single, for one URL, sharded, cluster, sentinel");
        timeout = Duration.ofMillis(Math.min(600_000, Math.max(1, millis(servers, "timeout", "300ms"))));
        retryMillis = millis(servers, "retry_for", "2s");
        readOnly = top.path("read_only").asBoolean();
        tls = new Tls(path(servers, "tls_ca", folder), path(servers, "tls_cert", folder),
                path(servers, "tls_key", folder));
        readSettings(top);
    }

    static FleetFile read(Path path) {
        try {
            String bytes = Bytes.read(Files.newInputStream(path), LARGEST);
            require(bytes.length() <= LARGEST, "a fleet file may be at most 256 KiB");
            String text = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(Bytes.array(bytes))).toString();
            return new FleetFile(new TomlMapper().readTree(text.replaceFirst("^\ufeff", "")),
                    path.toAbsolutePath().getParent());
        } catch (CharacterCodingException e) {
            throw new UnreadException(ErrorKind.INVALID_INPUT, path + ": save the file as UTF-8");
        } catch (GeneralSecurityException | IOException e) {
            throw new UnreadException(ErrorKind.INVALID_INPUT, path + ": " + e);
        } catch (UnreadException e) {
            throw new UnreadException(e.kind(), path + ": " + e.getMessage());
        }
    }

    private static void define(Kind kind, String table, String keys) {
        Arrays.stream(keys.split(" ")).forEach(key -> KEYS.put(table + "." + key, kind));
    }

    private static List<JsonNode> items(JsonNode list) {
        List<JsonNode> items = new ArrayList<>();
        list.forEach(items::add);
        return items;
    }

    private static List<String> texts(JsonNode list) {
        return items(list).stream().map(item -> Bytes.ofText(item.asText())).collect(Collectors.toList());
    }

    private static String word(JsonNode value) {
        return value.asText().trim().toLowerCase(Locale.ROOT);
    }

    private static void checkKeys(JsonNode table, String name) {
        table.fieldNames().forEachRemaining(key -> {
            Kind kind = KEYS.get(name + "." + key);
            require(!(name + "." + key).matches(UNSUPPORTED), "this client cannot use " + key, ErrorKind.UNSUPPORTED);
            require(kind != null, "unknown key '" + key + "'" + (name.isEmpty() ? "" : " in [" + name + "]"));
            require(kind.fits.test(table.get(key)), key + " must be " + kind.noun);
            checkKeys(table.get(key), key);
        });
    }

    private static String secret(JsonNode table, String key) {
        String secret = table.has(key) ? System.getenv(table.get(key).asText()) : null;
        require(secret != null || !table.has(key), "the environment variable that " + key + " names is not set");
        return secret;
    }

    private Path path(JsonNode table, String key, Path folder) {
        String path = table.path(key).textValue();
        require(path == null || endpoints.stream().anyMatch(endpoint -> endpoint.tls),
                "there is " + key + ", but no URL starts with rediss://");
        return path == null ? null
                : path.startsWith("~/") ? Paths.get(System.getProperty("user.home"), path.substring(2))
                : folder.resolve(path);
    }

    private static long millis(JsonNode table, String key, String usual) {
        String text = table.path(key).asText(usual).trim();
        String complaint = key + " must be a duration with its unit, such as \"300ms\" or \"7d\"";
        Matcher part = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)\\s*([A-Za-z]+)\\s*").matcher(text);
        double total = 0;
        do {
            // A lone M may mean months.
            require(part.lookingAt() && !part.group(2).equals("M"), complaint);
            int unit = 0;
            while (!part.group(2).toLowerCase(Locale.ROOT).matches(UNITS[unit])) {
                require(++unit < UNITS.length, complaint);
            }
            total += Double.parseDouble(part.group(1)) * UNIT_MILLIS[unit];
        } while (part.region(part.end(), text.length()).regionStart() < text.length());
        return Math.round(total);
    }

    private void readSettings(JsonNode top) {
        for (String key : "ring shard_by scheme expiry cap error_rate hash writers names ids".split(" ")) {
            top.findValues(key).forEach(value -> stated.put(key, Bytes.ofText(word(value))));
        }
        for (String key : Arrays.asList("shard_names", "shard_weights")) {
            for (JsonNode list : top.findValues(key)) {
                require(list.size() == 0 || list.size() == endpoints.size(), key + " needs one for each URL");
                stated.put(key, Bytes.listText(texts(list)));
            }
        }
        JsonNode unread = top.path("unread");
        if (unread.has("types")) {
            Set<String> types = new TreeSet<>(texts(unread.get("types")));
            require(types.size() == unread.get("types").size() && types.size() <= Settings.MOST_TYPES,
                    "types takes up to 256 distinct names");
            types.forEach(type -> Settings.checked(type, "type", 128));
            stated.put("types", Bytes.listText(types));
        }
        if (unread.has("retention")) {
            stated.put("retention", Long.toString(millis(unread, "retention", "")));
        }
        JsonNode bloom = top.path("bloom");
        if (bloom.has("bits") || bloom.has("hashes")) {
            require(bloom.has("bits") && bloom.has("hashes") && !bloom.has("error_rate"),
                    "give either error_rate, or both bits and hashes");
            stated.put("filter", bloom.get("bits") + "," + bloom.get("hashes"));
        }
        JsonNode keys = top.path("keys");
        if (keys.isObject()) {
            stated.put("keys_table", "yes");
            stated.put("keys", Bytes.listText(Arrays.stream("set bloom counter packed pin".split(" ")).filter(keys::has)
                    .map(kind -> kind + ":" + Bytes.ofText(keys.get(kind).asText())).collect(Collectors.toList())));
            stated.remove("keys", "");
        }
        stated.put("addresses",
                Bytes.listText(endpoints.stream().map(Endpoint::ketamaName).collect(Collectors.toList())));
    }
}
