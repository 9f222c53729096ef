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
    /// The badge on the page's entry in the sidebar. It has none while the text is empty.
    struct Attention {
        QString text{};
        Tone tone{};
    };

    explicit Page(const QString& title);

    void setTitle(const QString& title);
    void setNote(const QString& note);
    void addTool(QWidget* tool);
    void setAttention(const QString& text, Tone tone);
    [[nodiscard]] const Attention& attention() const { return attention_; }
    [[nodiscard]] QVBoxLayout* body() const { return body_; }

    /// A page takes the height that it is given. Otherwise every change would wrap the texts of all pages again.
    [[nodiscard]] bool hasHeightForWidth() const override { return false; }

    /// For View > Refresh.
    virtual void refresh() {}

Q_SIGNALS:
    /// Emit it to become the current page, as when answering one of the session's requests.
    void wantsFront();
    void attentionChanged();

private:
    Label* title_;
    Label* note_;
    QHBoxLayout* header_;
    QVBoxLayout* body_;
    Attention attention_;
};

} // namespace unread::ui
