add_layer(solvers FOLDERS ${CMAKE_CURRENT_SOURCE_DIR}
    USES fmt::fmt ICU::uc nlohmann_json::nlohmann_json OpenSSL::Crypto TBB::tbb Threads::Threads
         PkgConfig::highway PkgConfig::graphviz)
if(SEARCHLIGHT_SANITIZE MATCHES address)
    target_compile_options(solvers PRIVATE -O1) # their tests would take longer than this does
endif()
