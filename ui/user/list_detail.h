#pragma once

#include "ui/widgets/card.h"
#include "unread/tools/list_info.h"

#include <array>

namespace unread::ui {

class Badge;
class Banner;
class IdProbe;
class ListContents;
class Session;

/// One list up close: its figures, what is wrong with it, the question about an id, and its contents.
class ListDetail : public Card {
    Q_OBJECT

public:
    explicit ListDetail(Session& session);

    /// `afresh` says that the list was changed or that the user asked, and not only that time has passed.
    void setList(const ListInfo& list, bool afresh);

Q_SIGNALS:
    void messageSent();

private:
    void presentFigures(const ListInfo& list);
    void presentTrouble(const ListInfo& list);

    Session& session_;
    Badge* scheme_;
    std::array<Stat*, 3> figures_;
    QWidget* figureRow_;
    Banner* trouble_;
    IdProbe* probe_;
    ListContents* contents_;
};

} // namespace unread::ui
