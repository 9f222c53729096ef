#pragma once

#include "ui/widgets/label.h"

#include <QBoxLayout>

namespace unread::ui {

/// What every page has: a title, a note, tools at the right, and a body. All pages of a session are made as it opens,
/// one after another. So a page reads the session's state before it listens for changes, and starts costly work only
/// when it is first shown.
class Page : public QWidget {
    Q_OBJECT

public:
    explicit Page(const QString& title);

    void setTitle(const QString& title);
    void setNote(const QString& note);
    void addTool(QWidget* tool);
    [[nodiscard]] QVBoxLayout* body() const { return body_; }

    /// A page takes the height that it is given. Otherwise every change would wrap the texts of all pages again.
    [[nodiscard]] bool hasHeightForWidth() const override { return false; }

    /// For View > Refresh.
    virtual void refresh() {}

Q_SIGNALS:
    /// Emit it to become the current page, as when answering one of the session's requests.
    void wantsFront();
    /// Emit it to put a badge on the page's entry in the sidebar. An empty text removes it.
    void attentionChanged(const QString& text, unread::ui::Tone tone);

private:
    Label* title_;
    Label* note_;
    QHBoxLayout* header_;
    QVBoxLayout* body_;
};

} // namespace unread::ui
