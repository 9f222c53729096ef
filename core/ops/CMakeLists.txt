find_package(Qt6Keychain REQUIRED)
find_library(csv_library csv REQUIRED)

add_library(unread_ops STATIC)
unread_sources(unread_ops .)
set_target_properties(unread_ops PROPERTIES AUTOMOC ON)
target_link_libraries(unread_ops PUBLIC unread_fleetfile Qt6::Core Qt6::Network Qt6::Sql
                                 PRIVATE Qt6Keychain::Qt6Keychain ${csv_library})
target_precompile_headers(unread_ops PRIVATE ${standard_headers} <QtCore> <QSqlQuery>)
