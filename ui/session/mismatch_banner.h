#pragma once

#include "redis/error.h"
#include "ui/widgets/banner.h"

#include <QCoreApplication>

namespace unread::ui {

class Session;

/// Stands above every page while the servers contradict the fleet's settings, with the way out.
class MismatchBanner : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(MismatchBanner)

public:
    explicit MismatchBanner(Session& session);

    /// For a write that was refused with `error`: the offer to trust the settings, after which `then` runs. It is
    /// empty for any other error.
    [[nodiscard]] static Offer offerToTrust(Session& session, const Error& error, const std::function<void()>& then);

    /// Tells it the page below it, which may say the same already.
    void setPage(const QString& id);

private:
    void present();

    Session& session_;
    Banner* banner_;
    bool onMovePage_ = false;
};

} // namespace unread::ui
