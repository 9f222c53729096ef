package org.unreadconsole.client;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Lua scripts, with their includes resolved. */
enum Script {
    RECORD(true),
    RETRACT(true),
    READ(true),
    ANNOUNCE(true),
    COUNT(false),
    COUNTS(false),
    CONTAINS(false),
    SETTINGS(false),
    DEFAULT_SCHEME(false),
    PHASE(false),
    TYPES(false),
    IDENTIFY(false);

    final boolean writes;
    final String source;
    final String digest;

    Script(boolean writes) {
        this.writes = writes;
        source = resource("lua/" + name().toLowerCase(Locale.ROOT) + ".lua");
        digest = String.format("%040x", new BigInteger(1, Bytes.digest("SHA-1", source)));
    }

    static String resource(String path) {
        try {
            String text = Bytes.read(Script.class.getResourceAsStream(path), Integer.MAX_VALUE);
            for (Matcher include = Pattern.compile("--#include ([a-z_/]+\\.lua)").matcher(text); include.find(); ) {
                text = text.replace(include.group(), resource("lua/" + include.group(1)));
            }
            return text;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
