#pragma once

#include "ui/keys/answer_view.h"

class QPlainTextEdit;

namespace unread::ui {

class Segments;

/// The union, intersection or difference of keys.
class CombineView : public AnswerView {
    Q_OBJECT

public:
    explicit CombineView(Session& session);

    /// Fills in the form, and combines them.
    void combineKeys(const std::vector<ops::KeyRef>& keys);

private:
    void combine();

    Segments* operation_;
    QPlainTextEdit* keys_;
    std::vector<ops::KeyRef> picked_; ///< These know their instances, which a typed name does not.
};

} // namespace unread::ui
