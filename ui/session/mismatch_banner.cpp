#include "ui/session/mismatch_banner.h"

#include "ui/session/session.h"
#include "ui/session/settings_watch.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"

namespace unread::ui {

MismatchBanner::MismatchBanner(Session& session) : session_(session), banner_(new Banner("mismatch")) {
    setLayout(vbox({banner_}));
    layout()->setContentsMargins(space::l, space::m, space::l, 0);
    connect(&session.part<SettingsWatch>(), &SettingsWatch::changed, this, &MismatchBanner::present);
    hide();
}

Offer MismatchBanner::offerToTrust(Session& session, const Error& error, const std::function<void()>& then) {
    if (error.kind() != ErrorKind::Mismatch) {
        return {};
    }
    return {tr("Trust my settings"), [&session, then] {
                session.fleet()->trustSettings();
                then();
            }};
}

void MismatchBanner::setPage(const QString& id) {
    onMovePage_ = id == "move";
    if (session_.part<SettingsWatch>().check()) {
        present();
    }
}

void MismatchBanner::present() {
    const SettingsWatch& watch = session_.part<SettingsWatch>();
    std::vector<ops::Mismatch> all = watch.check()->mismatches;
    // These last until old lists expire, and are left to Health.
    std::erase_if(all,
                  [](const ops::Mismatch& one) { return one.kind == ops::MismatchKind::StoredLists && !one.refuses; });
    // Whatever else differs on a fleet that the service has left no longer matters.
    if (const auto retired = std::ranges::find(all, ops::MismatchKind::Retired, &ops::Mismatch::kind);
        retired != all.end()) {
        setVisible(!onMovePage_);
        banner_->showMessage(Tone::Info, qs(retired->text()),
                             {tr("Show the move"), [this] { Q_EMIT session_.requestPage("move"); }});
        return;
    }
    const auto request = [this](void (Session::*signal)()) { return std::bind_front(signal, &session_); };
    setVisible(watch.outdated() || !all.empty());
    if (watch.outdated()) {
        banner_->showMessage(Tone::Warning,
                             tr("What the servers say of this fleet's settings has changed since it was opened."),
                             {tr("Reload settings"), request(&Session::requestReopen)});
    } else if (!all.empty()) {
        const ops::Mismatch& first = all.front();
        const bool refuses = first.refuses && !session_.fleet()->trustsSettings();
        const Offer offer = first.kind == ops::MismatchKind::LostRecord && !session_.readOnly()
                                ? Offer{tr("Publish again…"), request(&Session::requestPublish)}
                            : first.suggestion.empty() || session_.isDemo()
                                ? Offer{tr("Show settings"), request(&Session::requestSettings)}
                                : Offer{tr("Correct the settings…"), request(&Session::requestEdit)};
        const QString more = all.size() > 1 ? ' ' + tr("Health has the other mismatches.") : QString();
        banner_->showMessage(refuses ? Tone::Critical : Tone::Warning, qs(first.text()) + more, offer);
    }
}

} // namespace unread::ui
