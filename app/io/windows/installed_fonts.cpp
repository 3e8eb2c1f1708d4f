#include "app/io/installed_fonts.hpp"

#include "app/io/windows/win32.hpp"
// These need windows.h before them.
#include <dwrite.h>
#include <wrl/client.h>

#include <algorithm>
#include <numeric>

namespace searchlight {
namespace {

using Microsoft::WRL::ComPtr;

// The fonts that Windows itself writes its interface with, and then all the rest.
std::vector<UINT32> families_in_order(IDWriteFontCollection& installed) {
    std::vector<UINT32> families;
    for (const wchar_t* name : {L"Segoe UI", L"Segoe UI Symbol", L"Microsoft YaHei UI", L"Yu Gothic UI",
                                L"Malgun Gothic", L"Nirmala UI", L"Leelawadee UI"}) {
        UINT32 family = 0;
        if (BOOL exists = FALSE; SUCCEEDED(installed.FindFamilyName(name, &family, &exists)) && exists)
            families.push_back(family);
    }
    for (UINT32 family = 0; family < installed.GetFontFamilyCount(); ++family) {
        if (std::ranges::count(families, family) == 0) families.push_back(family);
    }
    return families;
}

// Empty if the font is in no file on this computer.
std::filesystem::path file_of(IDWriteFontFace& face) {
    ComPtr<IDWriteFontFile> file;
    ComPtr<IDWriteFontFileLoader> loader;
    ComPtr<IDWriteLocalFontFileLoader> local;
    UINT32 files = 1;
    const void* key = nullptr;
    UINT32 key_size = 0;
    UINT32 length = 0;
    if (FAILED(face.GetFiles(&files, file.GetAddressOf())) || FAILED(file->GetReferenceKey(&key, &key_size)) ||
        FAILED(file->GetLoader(loader.GetAddressOf())) || FAILED(loader.As(&local)) ||
        FAILED(local->GetFilePathLengthFromKey(key, key_size, &length))) {
        return {};
    }
    std::wstring name(length, 0);
    return SUCCEEDED(local->GetFilePathFromKey(key, key_size, name.data(), length + 1)) ? name : L"";
}

} // namespace

std::vector<InstalledFont> installed_fonts_with(const std::set<char16_t>& wanted) {
    ComPtr<IDWriteFactory> factory;
    ComPtr<IDWriteFontCollection> installed;
    if (FAILED(DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED, __uuidof(IDWriteFactory),
                                   reinterpret_cast<IUnknown**>(factory.GetAddressOf()))) ||
        FAILED(factory->GetSystemFontCollection(installed.GetAddressOf(), FALSE))) {
        return {};
    }
    std::vector<InstalledFont> fonts;
    for (const UINT32 index : families_in_order(*installed.Get())) {
        ComPtr<IDWriteFontFamily> family;
        ComPtr<IDWriteFont> regular;
        if (FAILED(installed->GetFontFamily(index, family.GetAddressOf())) ||
            FAILED(family->GetFirstMatchingFont(DWRITE_FONT_WEIGHT_NORMAL, DWRITE_FONT_STRETCH_NORMAL,
                                                DWRITE_FONT_STYLE_NORMAL, regular.GetAddressOf()))) {
            continue;
        }
        std::set<char16_t> codes = wanted;
        std::erase_if(codes, [&](char16_t code) {
            BOOL has = FALSE;
            return FAILED(regular->HasCharacter(code, &has)) || !has;
        });
        ComPtr<IDWriteFontFace> face;
        if (!codes.empty() && SUCCEEDED(regular->CreateFontFace(face.GetAddressOf())))
            fonts.push_back({file_of(*face.Get()), static_cast<int>(face->GetIndex()), std::move(codes)});
    }
    return fonts;
}

} // namespace searchlight
