#include "redis/tls.h"

#include "words/common.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <algorithm>
#include <array>
#include <system_error>

namespace unread::redis {
namespace {

std::string lastTlsError() {
    const unsigned long code = ERR_get_error();
    ERR_clear_error();
    if (ERR_SYSTEM_ERROR(code)) {
        return lowered(std::system_category().message(ERR_GET_REASON(code)));
    }
    const char* reason = ERR_reason_error_string(code);
    return reason != nullptr ? reason : "the server closed the connection";
}

/// OpenSSL works on memory buffers and we carry the bytes, because its own socket code can raise SIGPIPE
/// and knows no deadlines.
class TlsStream : public Stream {
public:
    TlsStream(SSL_CTX* context, std::unique_ptr<Stream> transport)
        : transport_(std::move(transport)), ssl_(SSL_new(context), SSL_free) {
        SSL_set_bio(ssl_.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    }

    void shakeHands(std::string name, Deadline deadline) {
        if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl_.get()), name.c_str()) != 1) {
            SSL_set1_host(ssl_.get(), name.c_str());
            SSL_ctrl(ssl_.get(), SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, name.data());
        }
        drive([this] { return SSL_connect(ssl_.get()); }, deadline);
    }

    void write(std::string_view bytes, Deadline deadline) override {
        std::size_t written = 0;
        drive([&] { return SSL_write_ex(ssl_.get(), bytes.data(), bytes.size(), &written); }, deadline);
    }

    std::size_t read(std::span<char> buffer, Deadline deadline) override {
        std::size_t received = 0;
        drive([&] { return SSL_read_ex(ssl_.get(), buffer.data(), buffer.size(), &received); }, deadline);
        return received;
    }

    // What has come may be only session tickets, which a read would pass over.
    [[nodiscard]] bool readable() override {
        while (transport_->readable()) {
            if (peek() != SSL_ERROR_WANT_READ) {
                return true;
            }
        }
        return false;
    }

private:
    /// Gives OpenSSL the bytes that have come, and returns the status that a read would have.
    int peek() {
        const auto size = attempt([this] { return transport_->read(carried_, SteadyClock::now()); });
        if (!size.ok()) {
            return SSL_ERROR_SYSCALL;
        }
        BIO_write(SSL_get_rbio(ssl_.get()), carried_.data(), static_cast<int>(size.value()));
        ERR_clear_error();
        return SSL_get_error(ssl_.get(), SSL_peek(ssl_.get(), carried_.data(), 1));
    }

    template <class Step>
    void drive(const Step& step, Deadline deadline) {
        for (;;) {
            ERR_clear_error();
            const int status = SSL_get_error(ssl_.get(), step());
            if (status != SSL_ERROR_NONE && status != SSL_ERROR_WANT_READ) {
                throw failure(status == SSL_ERROR_ZERO_RETURN ? Cause::Closed : Cause::Other);
            }
            flush(deadline);
            if (status == SSL_ERROR_NONE) {
                return;
            }
            const std::size_t size = transport_->read(carried_, deadline);
            BIO_write(SSL_get_rbio(ssl_.get()), carried_.data(), static_cast<int>(size));
        }
    }

    void flush(Deadline deadline) {
        std::size_t size = 0;
        while (BIO_read_ex(SSL_get_wbio(ssl_.get()), carried_.data(), carried_.size(), &size) == 1) {
            try {
                transport_->write({carried_.data(), size}, deadline);
            } catch (const Error&) {
                // In TLS 1.3 a server refuses a client certificate after the handshake, and may hang up before our
                // next write.
                if (peek() == SSL_ERROR_SSL) {
                    throw failure();
                }
                throw;
            }
        }
    }

    [[nodiscard]] Error failure(Cause cause = Cause::Other) const {
        if (const long verdict = SSL_get_verify_result(ssl_.get()); verdict != X509_V_OK) {
            return {ErrorKind::Auth,
                    WORDING("certificateRefused",
                            "the server's certificate was not accepted: %1; check tls_ca and tls_server_name")(
                        X509_verify_cert_error_string(verdict))};
        }
        constexpr std::array certificateAlerts{
            SSL_R_TLSV13_ALERT_CERTIFICATE_REQUIRED,  SSL_R_TLSV1_ALERT_UNKNOWN_CA,
            SSL_R_SSLV3_ALERT_BAD_CERTIFICATE,        SSL_R_SSLV3_ALERT_CERTIFICATE_EXPIRED,
            SSL_R_SSLV3_ALERT_CERTIFICATE_REVOKED,    SSL_R_SSLV3_ALERT_CERTIFICATE_UNKNOWN,
            SSL_R_SSLV3_ALERT_UNSUPPORTED_CERTIFICATE};
        const bool refusedOurs = std::ranges::count(certificateAlerts, ERR_GET_REASON(ERR_peek_error())) > 0;
        const std::string reason = lastTlsError();
        if (refusedOurs) {
            return {ErrorKind::Auth,
                    WORDING("clientCertificateWanted",
                            "the server wants a valid client certificate (%1); check tls_cert")(reason)};
        }
        return {ErrorKind::Unreachable, WORDING("tlsFailed", "TLS failed: %1")(reason), cause};
    }

    std::unique_ptr<Stream> transport_;
    std::unique_ptr<SSL, void (*)(SSL*)> ssl_;
    std::array<char, 16384> carried_{};
};

} // namespace

TlsContext::TlsContext(const TlsOptions& options)
    : context_(SSL_CTX_new(TLS_client_method()), SSL_CTX_free), serverName_(options.serverName) {
    const auto loaded = [](int status, const Phrase& what) {
        if (status != 1) {
            throw Error(ErrorKind::InvalidInput, WORDING("cannotLoad", "cannot load %1: %2")(what, lastTlsError()));
        }
    };
    SSL_CTX* context = context_.get();
    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER, nullptr);
    // Without this, an encrypted key would prompt on the terminal from a worker thread.
    SSL_CTX_set_default_passwd_cb(context, [](char*, int, int, void*) { return -1; });
    if (options.caFile.empty()) {
        loaded(SSL_CTX_set_default_verify_paths(context),
               WORDING("systemAuthorities", "the system's certificate authorities"));
    } else {
        loaded(SSL_CTX_load_verify_file(context, options.caFile.c_str()),
               words::then("tls_ca", inQuotes(options.caFile)));
    }
    if (!options.certFile.empty()) {
        const std::string& key = options.keyFile.empty() ? options.certFile : options.keyFile;
        loaded(SSL_CTX_use_certificate_chain_file(context, options.certFile.c_str()),
               words::then("tls_cert", inQuotes(options.certFile)));
        loaded(SSL_CTX_use_PrivateKey_file(context, key.c_str(), SSL_FILETYPE_PEM),
               words::then("tls_key", inQuotes(key)));
    }
}

std::unique_ptr<Stream> TlsContext::secure(std::unique_ptr<Stream> transport, const std::string& host,
                                           Deadline deadline) const {
    auto stream = std::make_unique<TlsStream>(context_.get(), std::move(transport));
    try {
        stream->shakeHands(serverName_.empty() ? host : serverName_, deadline);
    } catch (const Error& error) {
        if (error.kind() == ErrorKind::Unreachable) {
            throw Error(error.kind(),
                        WORDING("inHandshake", "%1 in the TLS handshake; is TLS on at this port?")(error.phrase()),
                        error.cause() == Cause::Timeout ? Cause::Timeout : Cause::Other);
        }
        throw;
    }
    return stream;
}

} // namespace unread::redis
