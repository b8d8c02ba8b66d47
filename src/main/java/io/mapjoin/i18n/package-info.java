/** Localized messages. The English and Simplified Chinese bundles are resources of this package. */
package io.mapjoin.i18n;
