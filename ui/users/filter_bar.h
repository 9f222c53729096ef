#pragma once

#include "ops/lists/census/selection.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QPushButton;

namespace unread::ops {
struct Census;
}

namespace unread::ui {

class Label;

/// Edits the selection that filters the table of lists. Conditions without a field of their own show as words.
class FilterBar : public QWidget {
    Q_OBJECT

public:
    FilterBar();

    [[nodiscard]] const ops::Selection& filter() const { return filter_; }
    void setFilter(ops::Selection filter);
    /// Offers the types and instances that a census met.
    void offerChoices(const ops::Census& census);

Q_SIGNALS:
    void changed();

private:
    void present();

    ops::Selection filter_;
    std::vector<Scheme> schemes_{allSchemes.begin(), allSchemes.end()};
    std::vector<std::string> typeNames_;
    std::vector<std::string> instanceNames_;
    QLineEdit* user_;
    QComboBox* type_;
    QComboBox* scheme_;
    QComboBox* instance_;
    Label* rest_;
    QPushButton* clear_;
};

} // namespace unread::ui
