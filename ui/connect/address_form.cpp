#include "ui/connect/address_form.h"

#include "ops/fleet/saved_fleets.h"
#include "ui/connect/login_form.h"
#include "ui/widgets/form.h"
#include "ui/widgets/text.h"

#include <QPlainTextEdit>

namespace unread::ui {
namespace {

QString urlLines(const std::vector<redis::Endpoint>& endpoints) {
    QStringList lines;
    for (const redis::Endpoint& endpoint : endpoints) {
        lines << qs(endpoint.url());
    }
    return lines.join('\n');
}

} // namespace

AddressForm::AddressForm(FleetSpec spec, ServerGroup group)
    : group_(group), urls_(named(new QPlainTextEdit(urlLines(group.in(spec).endpoints)), group.name("Urls"))),
      login_(new LoginForm(spec, group.slot, group.prefix)) {
    urls_->setPlaceholderText(tr("host:port, or redis://user@host:port/db"));
    urls_->setFont(fontOf(TextStyle::Mono));
    urls_->setTabChangesFocus(true);

    urls_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    setFocusProxy(urls_);
    QWidget* addresses = field(tr("Addresses"), urls_,
                               tr("One server, every shard in the service's order, any node of a cluster, or the "
                                  "sentinels. rediss:// means TLS."));
    addresses->setMinimumHeight(120);
    addresses->layout()->setAlignment({});
    dynamic_cast<QBoxLayout&>(*addresses->layout()).setStretchFactor(urls_, 1);
    setLayout(vbox({{addresses, 1}, login_}, space::m));
    connect(
        urls_->document(), &QTextDocument::contentsChange, this,
        [this](int /*position*/, int removed, int added) {
            if (std::abs(added - removed) > 1) {
                Q_EMIT pasted();
            }
        },
        Qt::QueuedConnection);
}

void AddressForm::store(FleetSpec& spec) const {
    auto endpoints = attempt([this] { return parsePastedUrls(urls_->toPlainText().toStdString()); });
    if (!endpoints.ok() || endpoints.value().empty()) {
        throw badField(urls_, endpoints.ok() ? tr("give at least one") : qs(endpoints.error().phrase()));
    }
    group_.in(spec).endpoints = std::move(endpoints).value();
    login_->store(spec);
}

void AddressForm::setEndpoints(const std::vector<redis::Endpoint>& endpoints) {
    urls_->setPlainText(urlLines(endpoints));
}

void AddressForm::hidePassword(LoginForm* sentinels, const FleetSpec* saved) {
    LoginForm* login = sentinels != nullptr ? sentinels : login_;
    const auto lifted = attempt([&] {
        FleetSpec spec;
        spec.config.servers.endpoints = parsePastedUrls(urls_->toPlainText().toStdString());
        if (saved != nullptr && !login->hasPassword()) {
            FleetSpec known = *saved;
            ops::takeLoneWordsAsPasswords(spec.config.servers, group_.in(known));
        }
        ops::liftPasswords(spec);
        return spec.config.servers;
    });
    if (lifted.ok() && !lifted.value().credentials.password.empty()) {
        login->setPassword(lifted.value().credentials.password);
        setEndpoints(lifted.value().endpoints);
        urls_->moveCursor(QTextCursor::End);
    }
}

} // namespace unread::ui
