package org.unreadconsole.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/** Inside this package, bytes are held in a String with one byte in each char. */
final class Bytes {
    private Bytes() {}

    static String of(byte[] bytes) {
        return new String(bytes, ISO_8859_1);
    }

    /** Null gives no bytes, which no name may have. So does half a surrogate pair, which would become another name. */
    static String ofText(String text) {
        return text != null && UTF_8.newEncoder().canEncode(text) ? of(text.getBytes(UTF_8)) : "";
    }

    /** What is no name gives no bytes either. */
    static String ofName(Object name) {
        boolean isText = name instanceof CharSequence || name instanceof UUID || name instanceof Long
                || name instanceof Integer || name instanceof BigInteger;
        return name instanceof byte[] ? of((byte[]) name) : isText ? ofText(name.toString()) : "";
    }

    static byte[] array(String bytes) {
        return bytes.getBytes(ISO_8859_1);
    }

    static String text(String bytes) {
        return new String(array(bytes), UTF_8);
    }

    static byte[] digest(String algorithm, String bytes) {
        try {
            return MessageDigest.getInstance(algorithm).digest(array(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Reads to the end, or until it has more than {@code limit} bytes, and closes the stream. */
    static String read(InputStream stream, int limit) throws IOException {
        try (InputStream in = stream) {
            ByteArrayOutputStream all = new ByteArrayOutputStream();
            byte[] block = new byte[8192];
            for (int size = in.read(block); size >= 0 && all.size() <= limit; size = in.read(block)) {
                all.write(block, 0, size);
            }
            return of(all.toByteArray());
        }
    }

    static String percentEncoded(String bytes, String signs) {
        String encoded = bytes.replace("%", "%25");
        for (char sign : signs.toCharArray()) {
            if (encoded.indexOf(sign) >= 0) {
                encoded = encoded.replace(String.valueOf(sign), String.format("%%%02X", (int) sign));
            }
        }
        return encoded;
    }

    static String percentDecoded(String bytes) {
        String[] parts = bytes.split("%", -1);
        StringBuilder decoded = new StringBuilder(parts[0]);
        for (int i = 1; i < parts.length; i++) {
            UnreadException.require(parts[i].matches("(?s)\\p{XDigit}{2}.*"), "write a percent sign as %25");
            decoded.append((char) Integer.parseInt(parts[i].substring(0, 2), 16)).append(parts[i].substring(2));
        }
        return decoded.toString();
    }

    /** A list as the fleet's record has it. */
    static String listText(Collection<String> items) {
        return items.stream().map(item -> percentEncoded(item, ",")).collect(Collectors.joining(","));
    }

    static List<String> items(String listText) {
        List<String> items = new ArrayList<>();
        for (String item : listText.isEmpty() ? new String[0] : listText.split(",", -1)) {
            items.add(percentDecoded(item));
        }
        return items;
    }
}
