#include "support/secure_access.h"

#include "support/exercise.h"

#include <QDir>
#include <QProcess>

#include <unistd.h>

namespace unread::test {
namespace {

void runTool(const QTemporaryDir& folder, const QString& program, const QStringList& arguments) {
    QProcess tool;
    tool.setWorkingDirectory(folder.path());
    tool.start(program, arguments);
    if (!tool.waitForFinished(60000) || tool.exitCode() != 0) {
        throw Error(ErrorKind::Unsupported, program.toStdString() + ": " + tool.readAllStandardError().toStdString());
    }
}

QByteArray readFrom(const QTemporaryDir& folder, const QString& name) {
    QFile file(folder.filePath(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void writeTo(const QTemporaryDir& folder, const QString& name, const QString& text) {
    QFile file(folder.filePath(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(text.toUtf8()) < 0) {
        throw Error(ErrorKind::Storage, "cannot write " + name.toStdString());
    }
}

} // namespace

TestCertificates::TestCertificates() {
    const auto issue = [this](const QString& name, const QString& more) {
        const QString request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 2 -subj /CN=%1 "
                                "-keyout %1.key -out %1.pem %2";
        runTool(folder_, "openssl", request.arg(name, more).split(' ', Qt::SkipEmptyParts));
    };
    const QString signedByCa = "-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE";
    issue("ca", "-addext keyUsage=keyCertSign");
    issue("stranger", "");
    issue("client", signedByCa);
    issue("server", signedByCa + " -addext subjectAltName=IP:127.0.0.1,DNS:redis.test");
}

QStringList TestCertificates::serverArguments() const {
    QStringList arguments{"--port", "0", "--tls-port", "%PORT%"};
    arguments << "--tls-ca-cert-file" << folder_.filePath("ca.pem");
    arguments << "--tls-cert-file" << folder_.filePath("server.pem");
    return arguments << "--tls-key-file" << folder_.filePath("server.key");
}

TestSshd::TestSshd() {
    for (const char* key : {"host", "user", "other"}) {
        runTool(folder_, "ssh-keygen", {"-q", "-t", "ed25519", "-N", "", "-f", key});
    }
    const QString port = QString::number(demo::freePort());
    writeTo(folder_, "known_hosts", "[127.0.0.1]:" + port + " " + readFrom(folder_, "host.pub"));
    writeTo(folder_, "sshd_config",
            QString("ListenAddress 127.0.0.1:%2\nHostKey %1/host\nAuthorizedKeysFile %1/user.pub\nPidFile none\n"
                    "StrictModes no\nAuthenticationMethods publickey\nForceCommand false\nPermitOpen 127.0.0.1:*\n"
                    "AllowTcpForwarding local\nLogLevel DEBUG1\n")
                .arg(folder_.path(), port));
    writeTo(folder_, "ssh_config",
            QString("Host unknown-host\nUserKnownHostsFile %1/absent\n"
                    "Host wrong-key\nIdentityFile %1/other\n"
                    "Host bastion\nIdentityFile %1/user\n"
                    "Host *\nHostName 127.0.0.1\nPort %2\nUserKnownHostsFile %1/known_hosts\nIdentitiesOnly yes\n"
                    "IdentityAgent none\nKexAlgorithms curve25519-sha256\n")
                .arg(folder_.path(), port));
    if (geteuid() == 0) {
        // As root, sshd wants the empty folder that its service would make. conda-forge's has another than Debian's.
        QDir().mkpath(qEnvironmentVariableIsSet("UNREAD_TOOLS") ? "/var/empty" : "/run/sshd");
    }
    process_.emplace(toolPath("sshd"), QStringList{"-D", "-e", "-f", folder_.filePath("sshd_config")},
                     folder_.filePath("log"));
    waitUntil("sshd listens", [this] { return readFrom(folder_, "log").contains("Server listening"); });
}

redis::SshOptions TestSshd::options(const std::string& alias) const {
    return {alias, folder_.filePath("ssh_config").toStdString()};
}

bool TestSshd::forwardedTo(std::uint16_t port) const {
    return readFrom(folder_, "log").contains("target 127.0.0.1 port " + QByteArray::number(port));
}

} // namespace unread::test
