#pragma once

#include "ops/settings/key_survey.h"
#include "ui/connect/spec_form.h"
#include "ui/widgets/table_model.h"

class QCheckBox;
class QComboBox;

namespace unread::ui {

class Banner;
class Card;
class StateView;

/// The templates and types of a service's keys, beside what they make of a sample.
class KeysForm : public SpecForm {
    Q_OBJECT

public:
    explicit KeysForm(const FleetSpec& spec);

    void store(FleetSpec& spec) const override;

    void showNoSample();
    void showSampling();
    void showSampleFailure(const QString& cause);
    void showSample(std::vector<ops::SampledKey> sample);
    void fillIn(const Config& config);
    /// For a request for a proposal that found none.
    void showNothingToPropose();
    /// The size that the settings give a filter, so that longer ones in the sample can be pointed out.
    void setFilterBytes(std::size_t bytes);

Q_SIGNALS:
    /// The user asks for templates to be proposed from a sample.
    void proposalWanted();

private:
    /// The kind of key that stands alone, if one is chosen.
    [[nodiscard]] std::optional<KeyKind> shapeKind() const;
    [[nodiscard]] std::optional<KeyTemplates> templates() const;
    [[nodiscard]] QWidget* makeFields();
    void showMatches();

    QCheckBox* foreign_;
    std::map<KeyKind, QLineEdit*> patterns_;
    QComboBox* writers_;
    QComboBox* names_;
    QComboBox* ids_;
    QComboBox* shape_;
    QLineEdit* types_;
    Banner* summary_;
    RowModel<ops::LayoutPreview::Row>* rows_;
    Card* card_;
    StateView* stage_;
    std::vector<ops::SampledKey> sample_;
    std::size_t filterBytes_ = 0;
};

} // namespace unread::ui
