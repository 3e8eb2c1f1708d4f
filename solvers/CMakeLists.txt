add_layer(solvers FOLDERS .
    USES fmt::fmt nlohmann_json::nlohmann_json OpenSSL::Crypto TBB::tbb Threads::Threads
         PkgConfig::highway PkgConfig::graphviz)
