#include "support/suite.h"
#include "ui/widgets/label.h"

namespace unread::test {

class LabelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void onlyTextThatNeedsItIsShaped() {
        ui::Label label("a->b · 2x3…");
        const auto isShaped = [&] { return (label.font().styleStrategy() & QFont::PreferNoShaping) == 0; };
        QVERIFY(!isShaped());
        for (const char* text : {"محمد", "e\u0301"}) {
            label.setText(text);
            QVERIFY(isShaped());
            label.setText("42");
            QVERIFY(!isShaped());
        }
    }
};

UNREAD_SUITE(LabelTest)

} // namespace unread::test

#include "label_test.moc"
