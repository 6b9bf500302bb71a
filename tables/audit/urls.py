from django.urls import include, path

from tables.audit.pages import days, exports, inspection, reports, search
from tables.audit.pages.round import round_page, round_pdf
from tables.audit.pages.statement import statement_pdf

urlpatterns = [
    path("", search.search, name="audit-search"),
    path("rounds/<table:table_code>/<int:number>", round_page, name="audit-round"),
    path("rounds/<table:table_code>/<int:number>.pdf", round_pdf, name="audit-round-pdf"),
    path("reports/", reports.reports, name="audit-reports"),
    path("reports/<slug:name>", reports.report, name="audit-report"),
    path("players/<int:player_id>/statement.pdf", statement_pdf, name="statement-pdf"),
    path("days/", days.days, name="audit-days"),
    path("days/<slug:day>", days.day_page, name="audit-day"),
    path("exports/", exports.exports, name="audit-exports"),
    path("exports/<int:job_id>", exports.job_file, name="audit-export-file"),
    path("exports/<int:job_id>/discard", exports.discard_job, name="audit-export-discard"),
    path("inspection", inspection.inspection, name="audit-inspection"),
    path("proof/", include("tables.audit.proof.urls")),
]
