#include "app/ui/code/picks.hpp"

namespace gridscope {

void pickSite(Scene& scene, std::optional<SitePick> site) {
  scene.code.view.site = std::move(site);
  scene.code.view.request = 0;
}

void pickElement(Session& session, ElementPick element) {
  CodeView& view = session.scene().code.view;
  if (view.buffer != element.buffer) view.buffer.clear();
  view.element = std::move(element);
  session.requests.read_in_memory = true;
}

void showThread(Session& session, const CodeRun& run, u32 launch, const ThreadName& thread) {
  if (launch >= run.report.launches.size()) return;
  chooseLaunch(session.scene(), run, launch);
  session.select(globalPosition(thread.block_idx, run.report.launches[launch].block, thread.thread_idx));
  session.requests.go_to_selection = true;
}

void showRemark(Session& session, const CodeRun& run, const Remark& remark) {
  session.requests.reveal = remark.finding != nullptr ? remark.finding->where : remark.where;
  if (remark.finding == nullptr || !remark.launch) return;
  const Finding& finding = *remark.finding;
  const LaunchReport& launch = run.report.launches[*remark.launch];
  chooseLaunch(session.scene(), run, *remark.launch);
  if (finding.witness) showThread(session, run, *remark.launch, *finding.witness);
  session.scene().code.view.element.reset();
  if (finding.element) pickElement(session, {finding.buffer, *finding.element});
  const bool about_a_warp =
      finding.kind == FindingKind::Uncoalesced || finding.kind == FindingKind::BankConflict;
  pickSite(session.scene(), std::nullopt);  // its lanes may be of another visit than the finding's
  for (const AccessReport& access : launch.accesses) {
    if (about_a_warp && access.site == finding.site) pickSite(session.scene(), pickOf(launch, access));
  }
}

}  // namespace gridscope
