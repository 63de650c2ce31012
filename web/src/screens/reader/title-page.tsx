import { useParams } from 'wouter';
import { TitleView } from './title-view.tsx';

export default function TitlePage() {
  return <TitleView id={Number(useParams().id)} />;
}
