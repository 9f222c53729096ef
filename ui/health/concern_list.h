#pragma once

#include "ops/health/alerts/alert.h"

#include <QWidget>

class QVBoxLayout;

namespace unread::ui {

class ConcernCard;
class Session;

/// Cards, one under another. A card whose key stays is kept, and with it the focus and the scroll position.
class ConcernList : public QWidget {
public:
    struct Entry {
        QString key{};
        QString origin{};
        ops::Concern concern{};
        std::string subject{};
    };

    explicit ConcernList(Session& session);

    void setEntries(const std::vector<Entry>& entries);

private:
    Session& session_;
    QVBoxLayout* column_;
    std::map<QString, ConcernCard*> cards_;
};

} // namespace unread::ui
