package io.mapjoin.ui.shell;

import com.sun.javafx.font.FontConfigManager;
import com.sun.javafx.font.PrismFontFactory;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Adds a CJK font to the JavaFX fallback list. On Linux, JavaFX 21 falls back only to TrueType fonts (JDK-8322251), but
 * the default CJK font is OpenType, so Chinese text would render as boxes.
 */
final class CjkFontFallback {
    private CjkFontFallback() {}

    /** Registers the fallback font, which is loaded on first use. Must be called before any text is rendered. */
    static void addToFallbacks() {
        // This call loads the native library that provides the fallback list.
        PrismFontFactory.getFontFactory();
        for (boolean bold : List.of(false, true)) {
            FontConfigManager.FontConfigFont cjkFont = new FontConfigManager.FontConfigFont();
            cjkFont.fullName = bold ? "Noto Sans CJK SC Bold" : "Noto Sans CJK SC";
            FontConfigManager.FcCompFont fallbacks = FontConfigManager.getFontConfigFont("sans", bold, false);
            fallbacks.allFonts = ArrayUtils.add(fallbacks.allFonts, cjkFont);
        }
    }
}
