#pragma once

#include "ops/health/doctor/doctor.h"

namespace unread::cli {

[[nodiscard]] QJsonObject diagnosisJson(const ops::Diagnosis& diagnosis);
[[nodiscard]] std::string diagnosisText(const ops::Diagnosis& diagnosis);

} // namespace unread::cli
