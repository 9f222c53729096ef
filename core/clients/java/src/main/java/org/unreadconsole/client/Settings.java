package org.unreadconsole.client;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** A fleet's settings as settings.lua gives them, and the key names and arguments that follow from them. */
final class Settings {
    /** That can be configured, and that one script call takes. */
    static final int MOST_TYPES = 256;
    private static final String LETTERS = "sbcpn";

    final int cap;
    final List<String> types;
    final String scheme;
    final String announcement;
    final String layout;
    final List<String> templates = new ArrayList<>();

    private final ToIntFunction<String> ring;
    /** Each template, split before and after its marks. */
    private final List<String[]> parts = new ArrayList<>();
    private final String escaped;
    private final boolean javaNames;
    private final String ids;
    /** The parts of the first argument that lie before and after the scheme. */
    private final String beforeScheme;
    private final String afterScheme;

    Settings(Map<String, String> fields) {
        cap = Integer.parseInt(fields.get("cap"));
        types = Bytes.items(fields.get("types"));
        scheme = fields.get("scheme");
        announcement = fields.get("announcement");
        layout = fields.get("layout");
        for (char letter : LETTERS.toCharArray()) {
            templates.add(fields.get("template_" + letter));
            parts.add(fields.get("template_" + letter).split("(?=<user>|<type>)|(?<=<user>|<type>)"));
        }
        ToIntFunction<String> rule = Ring.of(fields.get("ring"), Integer.parseInt(fields.get("shards")),
                Bytes.items(fields.get("shard_names")), Bytes.items(fields.get("shard_weights")));
        escaped = fields.get("escaped");
        // twemproxy hashes the user as it stands in the key.
        boolean escapes = fields.get("ring").equals("ketama") && escaped.equals(LETTERS);
        ring = escapes ? user -> rule.applyAsInt(Bytes.percentEncoded(user, "{}")) : rule;
        javaNames = fields.get("names").equals("jdk");
        ids = fields.get("ids");
        String[] filter = fields.get("filter").split(",");
        beforeScheme = Bytes.of(ByteBuffer.allocate(29).put((byte) 1).putLong(0)
                .putLong(Long.parseLong(fields.get("retention"))).putInt(cap)
                .putInt(Integer.parseInt(filter[0])).putInt(Integer.parseInt(filter[1])).array()) + LETTERS + '\0';
        afterScheme = '\0' + fields.get("expiry") + '\0' + fields.get("hash") + '\0';
    }

    static String checked(String name, String noun, int longest) {
        if (name.isEmpty() || name.length() > longest) {
            throw new UnreadException(ErrorKind.INVALID_INPUT,
                    "the " + noun + " must be 1 to " + longest + " bytes of text, a byte[], a whole number or a UUID");
        }
        return name;
    }

    int shardOf(String user) {
        return ring.applyAsInt(checked(user, "user", 1024));
    }

    String type(String type) {
        if (!types.contains(checked(type, "type", 128)) && !types.isEmpty()) {
            throw new UnreadException(ErrorKind.INVALID_INPUT,
                    Bytes.text("unknown type '" + type + "'; the fleet's types are: " + String.join(", ", types)));
        }
        return type;
    }

    String id(String id) {
        checked(id, "id", 1024);
        return ids.equals("json") ? jsonString(id) : ids.equals("jdk") ? javaString(id) : id;
    }

    List<String> keys(String user, String type) {
        List<String> keys = new ArrayList<>(LETTERS.length());
        String escapedUser = Bytes.percentEncoded(user, "{}");
        for (int i = 0; i < LETTERS.length(); i++) {
            boolean own = escaped.indexOf(LETTERS.charAt(i)) >= 0;
            StringBuilder key = new StringBuilder(48);
            for (String part : parts.get(i)) {
                key.append(part.equals("<user>") ? own ? escapedUser : user : part.equals("<type>") ? type : part);
            }
            keys.add(javaNames && !own ? javaString(key.toString()) : key.toString());
        }
        return keys;
    }

    /** The settings as one argument, which lua/lib/arguments.lua describes. */
    List<String> firstArguments(String defaultScheme) {
        return Collections.singletonList(beforeScheme + defaultScheme + afterScheme);
    }

    private static String jsonString(String bytes) {
        StringBuilder json = new StringBuilder("\"");
        for (char c : bytes.toCharArray()) {
            int escape = "\"\\\b\t\n\f\r".indexOf(c);
            json.append(escape >= 0 ? "\\" + "\"\\btnfr".charAt(escape)
                    : c < 32 ? String.format("\\u%04X", (int) c) : c);
        }
        return json.append('"').toString();
    }

    /** As ObjectOutputStream writes a String, but for bytes that need not be UTF-8. */
    private static String javaString(String bytes) {
        StringBuilder body = new StringBuilder();
        for (int i = 0; i < bytes.length(); i++) {
            char c = bytes.charAt(i);
            if ((c & 0xF8) == 0xF0 && i + 3 < bytes.length()) {
                int point = (c & 7) << 18 | (bytes.charAt(++i) & 63) << 12 | (bytes.charAt(++i) & 63) << 6
                        | bytes.charAt(++i) & 63;
                for (int half : new int[] {0xD7C0 + (point >> 10), 0xDC00 + (point & 0x3FF)}) {
                    body.append((char) (0xE0 | half >> 12)).append((char) (0x80 | half >> 6 & 63))
                            .append((char) (0x80 | half & 63));
                }
            } else {
                body.append(c == 0 ? "\300\200" : c);
            }
        }
        return "\254\355\0\5t" + (char) (body.length() >> 8) + (char) (body.length() & 255) + body;
    }
}
