#include "cli/frame/session.h"

#include "cli/frame/interrupt.h"
#include "cli/frame/passwords.h"
#include "cli/output/streams.h"
#include "fleetfile/fleet_file.h"
#include "ops/operations/open_fleet.h"
#include "ops/operations/open_snapshots.h"
#include "ops/settings/resolve_fleet.h"
#include "ops/settings/server_mismatches.h"
#include <QFileInfo>

namespace unread::cli {

FleetSpec Session::peekSpec() const {
    if (arguments_.has("--snapshot") && arguments_.has("--url")) {
        throw Error(ErrorKind::InvalidInput, "--snapshot stands in place of --url, so give only one of them");
    }
    if (arguments_.has("--snapshot") && !arguments_.has("--fleet")) {
        return {};
    }
    if (arguments_.has("--fleet") == arguments_.has("--url")) {
        throw Error(ErrorKind::InvalidInput, "name the fleet with either --fleet FILE or --url URL");
    }
    if (arguments_.text("--fleet").find("://") != std::string::npos) {
        throw Error(ErrorKind::InvalidInput, "--fleet takes a file; give a URL with --url");
    }
    FleetSpec spec = arguments_.has("--url") ? fleetFromUrls(arguments_.texts("--url"))
                                             : peekFleetFile(arguments_.path("--fleet").toStdString());
    spec.config.readOnly = spec.config.readOnly || arguments_.has("--read-only");
    return spec;
}

void Session::openSnapshots() {
    const FleetSpec like = peekSpec();
    QStringList files;
    for (const std::string& name : arguments_.texts("--snapshot")) {
        files << QFile::decodeName(name.c_str());
    }
    fleet_ = supervised([&](const std::stop_token& stop) {
        return ops::openSnapshots(files, arguments_.has("--fleet") ? std::optional(like) : std::nullopt, stop);
    });
    const ops::Snapshots& snapshots = *fleet_->resolution().snapshots;
    warn(describe(snapshots).english() + (snapshots.expired > 0 ? " 'expired' names them." : ""));
    std::ranges::for_each(ops::textsOf(ops::findServerMismatches(*fleet_, fleet_->resolution().facts)), warn);
}

const std::shared_ptr<ops::Fleet>& Session::sharedFleet() {
    if (!fleet_ && arguments_.has("--snapshot")) {
        openSnapshots();
    }
    if (!fleet_) {
        FleetSpec spec = peekSpec();
        supplyPasswords(spec, {.ask = arguments_.has("--ask-password"), .fromUrls = arguments_.has("--url")});
        fleet_ = ops::openFleet(spec);
        if (arguments_.has("--trust-settings")) {
            fleet_->trustSettings();
        }
        for (const std::string& replica : fleet_->resolution().replicasLeftOut) {
            warn(replica + " is a replica of another address, so it is no shard and was left out");
        }
        std::ranges::for_each(ops::textsOf(ops::findServerMismatches(*fleet_, fleet_->resolution().facts)), warn);
    }
    return fleet_;
}

ops::OpenMove Session::openMove() {
    const QString file = QFileInfo(arguments_.path("--to")).absoluteFilePath();
    FleetSpec spec = ops::readDestination(fleet(), file);
    supplyPasswords(spec, {});
    return {sharedFleet(), spec, file};
}

ops::FleetFiles Session::files() const {
    if (!arguments_.has("--rules")) {
        return {};
    }
    if (!QFile::exists(arguments_.path("--rules"))) {
        throw Error(ErrorKind::InvalidInput, "--rules: there is no file " + inQuotes(arguments_.text("--rules")));
    }
    return {.rules = arguments_.path("--rules")};
}

FleetSpec Session::filedSpec() {
    if (arguments_.has("--snapshot")) {
        return fleet().spec();
    }
    FleetSpec spec = peekSpec();
    const bool mayAsk = !spec.missingSecrets().empty() && !qEnvironmentVariableIsSet("UNREAD_PASSWORD");
    const auto opened = attempt([&] { return mayAsk && !fleet_ ? nullptr : sharedFleet(); });
    return opened.ok() && opened.value() ? opened.value()->spec() : ops::withRememberedId(std::move(spec));
}

void Session::print(const QJsonObject& json, std::string_view text) const {
    if (wantsJson()) {
        writeJson(json);
    } else {
        writeText(text);
    }
}

} // namespace unread::cli
