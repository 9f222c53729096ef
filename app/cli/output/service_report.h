#pragma once

#include "ops/health/history/traffic.h"
#include "ops/jobs/audit_report.h"

namespace unread::cli {

[[nodiscard]] QJsonObject trafficJson(const ops::Traffic& traffic);
[[nodiscard]] std::string trafficText(const ops::Traffic& traffic, bool ofPeriod);

[[nodiscard]] QJsonObject auditJson(const ops::AuditReport& audit);
[[nodiscard]] std::string auditText(const ops::AuditReport& audit);

} // namespace unread::cli
