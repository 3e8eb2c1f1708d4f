#include "solvers/vault/digest.hpp"

#include <openssl/evp.h>

#include <stdexcept>

namespace searchlight::vault {
namespace {

void check(int status) {
    if (status != 1) throw std::runtime_error("OpenSSL offers no MD5 here; enable its default provider in openssl.cnf");
}

// Fetching the algorithm costs more than a short hash, so it is done once. "-fips": this is not security.
const EVP_MD* algorithm() {
    static const std::unique_ptr<EVP_MD, decltype(&EVP_MD_free)> md5(EVP_MD_fetch(nullptr, "MD5", "-fips"),
                                                                     EVP_MD_free);
    check(md5 ? 1 : 0);
    return md5.get();
}

} // namespace

std::string Digest::hex() const {
    std::string text(bytes.size() * 2, '0');
    for (std::size_t i = 0; i < text.size(); ++i) text[i] = "0123456789abcdef"[digit(static_cast<int>(i))];
    return text;
}

Md5::Md5() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
    if (!context_) throw std::bad_alloc();
    restart();
}

void Md5::restart() { check(EVP_DigestInit_ex2(context_.get(), algorithm(), nullptr)); }

void Md5::append(std::string_view text) { check(EVP_DigestUpdate(context_.get(), text.data(), text.size())); }

Digest Md5::finish() {
    Digest digest;
    check(EVP_DigestFinal_ex(context_.get(), digest.bytes.data(), nullptr));
    return digest;
}

Digest Md5::so_far() const {
    Md5 copy;
    check(EVP_MD_CTX_copy_ex(copy.context_.get(), context_.get()));
    return copy.finish();
}

Digest Md5::of(std::string_view first, std::string_view second) {
    restart();
    append(first);
    append(second);
    return finish();
}

} // namespace searchlight::vault
