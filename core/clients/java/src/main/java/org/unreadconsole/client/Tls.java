package org.unreadconsole.client;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** The authorities and the client certificate of a fleet file, from their PEM files. */
final class Tls {
    final TrustManagerFactory authorities;
    final KeyManagerFactory identity;

    /** Each file may be null. */
    Tls(Path authoritiesFile, Path certificateFile, Path keyFile) throws GeneralSecurityException, IOException {
        KeyStore trusted = authoritiesFile == null ? null : emptyStore();
        for (Certificate authority : trusted == null ? new Certificate[0] : certificates(authoritiesFile)) {
            trusted.setCertificateEntry("authority" + trusted.size(), authority);
        }
        authorities = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        authorities.init(trusted);

        KeyStore own = emptyStore();
        char[] password = "unused".toCharArray();
        if (certificateFile != null) {
            Certificate[] chain = certificates(certificateFile);
            PKCS8EncodedKeySpec key = new PKCS8EncodedKeySpec(
                    blocks(keyFile == null ? certificateFile : keyFile, "PRIVATE KEY").get(0));
            KeyFactory keys = KeyFactory.getInstance(chain[0].getPublicKey().getAlgorithm());
            own.setKeyEntry("client", keys.generatePrivate(key), password, chain);
        }
        identity = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        identity.init(own, password);
    }

    SSLContext context() {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(identity.getKeyManagers(), authorities.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        return store;
    }

    private static Certificate[] certificates(Path file) throws GeneralSecurityException, IOException {
        List<Certificate> found = new ArrayList<>();
        for (byte[] block : blocks(file, "CERTIFICATE")) {
            found.add(CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(block)));
        }
        return found.toArray(new Certificate[0]);
    }

    private static List<byte[]> blocks(Path file, String label) throws IOException {
        List<byte[]> found = new ArrayList<>();
        String begin = "-----BEGIN " + label + "-----";
        for (Matcher block = Pattern.compile(begin + "([^-]*)").matcher(Bytes.of(Files.readAllBytes(file)));
                block.find(); ) {
            found.add(Base64.getMimeDecoder().decode(block.group(1)));
        }
        UnreadException.require(!found.isEmpty(), file + " has no line " + begin);
        return found;
    }
}
