package org.unreadconsole.client;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Lua scripts, with their includes resolved. */
enum Script {
    RECORD(true),
    RETRACT(true),
    READ(true),
    ERASE(true),
    ANNOUNCE(true),
    KEEP_RECORD(true),
    COUNT(false),
    COUNTS(false),
    CONTAINS(false),
    SETTINGS(false),
    DEFAULT_SCHEME(false),
    /** What it writes is safe to write again. */
    TYPES(false),
    SCAN_TYPES(false),
    HAS_KEYS(false),
    HAS_MODULE(false),
    IDENTIFY(false);

    final boolean writes;
    final String source;
    final String digest;

    Script(boolean writes) {
        this.writes = writes;
        source = assembled(name().toLowerCase(Locale.ROOT) + ".lua", new HashSet<>());
        digest = String.format("%040x", new BigInteger(1, Bytes.digest("SHA-1", source)));
    }

    /** Whether the server module has a command for its work: "UR." and its name. */
    boolean isInModule() {
        return this == RECORD || this == RETRACT || this == READ || this == COUNT || this == COUNTS;
    }

    /** Each file is taken only where it is first named. */
    private static String assembled(String file, Set<String> included) {
        if (!included.add(file)) {
            return "";
        }
        StringBuffer text = new StringBuffer();
        Matcher include = Pattern.compile("--#include ([a-z_/]+\\.lua)").matcher(resource("lua/" + file));
        while (include.find()) {
            include.appendReplacement(text, "");
            text.append(assembled(include.group(1), included));
        }
        return include.appendTail(text).toString();
    }

    static String resource(String path) {
        try {
            return Bytes.read(Script.class.getResourceAsStream(path), Integer.MAX_VALUE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
