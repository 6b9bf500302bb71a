from django.urls import path

from tables.audit.proof import pages

urlpatterns = [
    path("", pages.proof, name="audit-proof"),
    path("check", pages.check_now, name="audit-proof-check"),
    path("public_key.pem", pages.public_key, name="audit-proof-key"),
    path("bundle", pages.bundle, name="audit-proof-bundle"),
]
