# jpackage fills in the words in capitals.
Name: APPLICATION_PACKAGE
Version: APPLICATION_VERSION
Release: APPLICATION_RELEASE
Summary: APPLICATION_SUMMARY
License: APPLICATION_LICENSE_TYPE
Vendor: APPLICATION_VENDOR
AutoReqProv: no
Requires: PACKAGE_CUSTOM_DEPENDENCIES

# The jars and the runtime go in as they are.
%global __os_install_post %{nil}
%global _build_id_links none

%description
APPLICATION_DESCRIPTION

%install
mkdir -p %{buildroot}/opt
cp -R %{_sourcedir}/opt/mapjoin %{buildroot}/opt

%files
/opt/mapjoin

%post
/opt/mapjoin/lib/app/integration/setup add

%preun
# On an upgrade this runs after the new version has been set up.
if [ "$1" = 0 ]; then
  /opt/mapjoin/lib/app/integration/setup remove
fi
